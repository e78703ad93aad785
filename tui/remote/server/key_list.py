"""The host's list of public keys, in OpenSSH's format."""

import re
from base64 import b64decode
from contextlib import suppress

import asyncssh

from games.errors import GameError
from games.text import quoted
from tui.remote.guests import LONGEST_LISTED_NAME, tidy_name

_ENFORCED = {"from", "expiry-time"}
# The arcade forwards nothing and runs no rc file, so it keeps to all of these without doing anything.
_FEATURES = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_HARMLESS = {
    "pty",
    "restrict",
    "permitopen",
    "permitlisten",
    *_FEATURES,
    *(f"no-{feature}" for feature in _FEATURES),
}
_QUOTED = re.compile(r'"(?:\\"|[^"])*"')
_KEY_TYPE = re.compile(r"(?:ssh|ecdsa|sk)-\S+")
_KEY_AND_COMMENT = re.compile(r"(?:^|\s)(?:ssh|ecdsa|sk)-\S+\s+(AAAA\S+)\s+(\S.*)")


def public_keys(text: str, source: str) -> asyncssh.SSHAuthorizedKeys:
    """Parse a list of keys, or raise a GameError that names the line at fault in `source`.

    It goes line by line, since asyncssh silently skips a bad line, or one with an accent in its comment.
    """
    lines = [re.sub(r"[^ -~]", "_", " ".join(line.split())) for line in text.split("\n")]
    keys = {number: line for number, line in enumerate(lines, 1) if line and not line.startswith("#")}
    if not keys:
        raise GameError(f"{source} holds no public key.")
    for number, line in keys.items():
        try:
            asyncssh.import_authorized_keys(line)
        except ValueError:
            raise GameError(
                f"Line {number} of {source} is not a public key like ssh-ed25519 AAAA..."
            ) from None
        if objection := _objection(line):
            raise GameError(f"Line {number} of {source} {objection}. Remove the option, or the line.")
    return asyncssh.import_authorized_keys("\n".join(keys.values()))


def key_comments(text: str) -> dict[bytes, str]:
    """Return the comment of each key that has one, by the key's data. The list must be a sound one."""
    comments = {}
    for line in text.split("\n"):
        found = _KEY_AND_COMMENT.search(_QUOTED.sub("", line))
        if found and not line.lstrip().startswith("#"):
            with suppress(ValueError):
                comments[b64decode(found[1])] = tidy_name(found[2].strip(), LONGEST_LISTED_NAME)
    return comments


def _objection(line: str) -> str:
    """Return what is wrong with a line's options, or nothing if the arcade can keep to them all.

    Admitting a key as if its options were not there would grant more than the host wrote.
    """
    first = _QUOTED.sub("", line).split()[0].lower()
    options = [] if _KEY_TYPE.fullmatch(first) else [option.partition("=")[0] for option in first.split(",")]
    about_terminals = [option for option in options if option in ("restrict", "no-pty", "pty")]
    if about_terminals and about_terminals[-1] != "pty":
        return f"forbids a terminal with {quoted(about_terminals[-1])}, and the arcade needs one"
    unknown = [option for option in options if option not in {*_ENFORCED, *_HARMLESS, "no-pty"}]
    return f"has the option {quoted(unknown[0])}, which the arcade cannot enforce" if unknown else ""
