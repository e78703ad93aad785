"""The class passcode: which ones can work, and when two spellings are the same one."""

import hmac
import stringprep
import unicodedata

LONGEST_PASSCODE = 1000
"""In bytes. OpenSSH's prompt takes little more."""


def objection_to(passcode: str) -> str:
    """A sentence on why no guest could enter this passcode, or nothing if they can."""
    if any(unicodedata.category(character) == "Cc" for character in passcode):
        return "It has a tab or another control character, which a password prompt may not pass on."
    if len(passcode.encode()) > LONGEST_PASSCODE:
        return f"It is longer than the {LONGEST_PASSCODE:,} bytes that a password prompt takes."
    if not _normalised(passcode):
        return "It has only invisible characters."
    return ""


def is_passcode(given: str, passcode: str) -> bool:
    wanted = _normalised(passcode)
    return bool(wanted) and hmac.compare_digest(_normalised(given), wanted)


def _normalised(passcode: str) -> bytes:
    """The passcode as SASLprep maps it (RFC 4013), since some clients do that before they send a password."""
    visible = "".join(character for character in passcode if not stringprep.in_table_b1(character))
    return unicodedata.normalize("NFKC", visible).strip().encode(errors="replace")
