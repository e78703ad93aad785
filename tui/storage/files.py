"""Game records as files that the user names."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from games.records import MAX_BYTES, SUFFIXES, RecordError
from games.records.hexworld import SITES, WITHOUT_HASH
from games.records.sizes import check_size
from games.records.strays import has_moves
from games.text import command_words, plain
from tui.storage.folders import write_whole

_LINK = re.compile(rf"#[0-9]|<?(?:https?://)?(?:www\.)?{SITES}/", re.IGNORECASE)
_SHELL_ESCAPE = re.compile(r"\\\W")
_FORMAT_OF_SUFFIX = {suffix: format for format, suffix in SUFFIXES.items()} | {".hgf": "sgf"}


class FileInTheWayError(RecordError):
    """Saving would replace a file, and that was not asked for."""


def typed_path(text: str) -> Path:
    """Return the path that was typed, pasted or dropped on a terminal."""
    path = _expanded(_unquoted(text))
    if _SHELL_ESCAPE.search(text) and not os.path.lexists(path):
        # A terminal pastes a dropped folder as `My\ games`. Several words are not such a path.
        with suppress(ValueError):
            [word] = command_words(text)
            return _expanded(word)
    return path


def _expanded(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _shown(path: Path) -> str:
    return f"'{plain(str(path))}'"


def _cause(error: OSError | ValueError) -> str:
    return (error.strerror or "it failed").lower() if isinstance(error, OSError) else "it is no valid name"


def contents_of(path_or_link: str) -> bytes | str:
    """Return a file's bytes, or the text itself if it is a link or a few moves and names no file."""
    given = _unquoted(path_or_link)
    path = typed_path(path_or_link)
    if not given:
        raise RecordError("Give the name of a file, or a link.")
    is_record = _LINK.match(given) or WITHOUT_HASH.fullmatch(given) or (" " in given and has_moves(given))
    if is_record and not os.path.lexists(path):
        return given
    if re.match("https?://", given, re.IGNORECASE):
        raise RecordError(
            "Only HexWorld, PlayHex and trmph links can be opened. Download the file, then give its name."
        )
    return contents_of_file(path)


def contents_of_file(path: Path) -> bytes:
    """Return the bytes of an ordinary file that is not too large, or raise `RecordError`."""
    try:
        return _contents(path)
    except FileNotFoundError:
        raise RecordError(f"There is no file {_shown(path)}.") from None
    except RecordError:
        raise
    except (OSError, ValueError) as error:
        raise RecordError(f"{_shown(path)} cannot be read: {_cause(error)}.") from None


def _contents(path: Path) -> bytes:
    # Before opening it, since opening a pipe waits for a writer.
    status = path.stat()
    _check_ordinary(path, status.st_mode)
    check_size(status.st_size)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _check_ordinary(path: Path, mode: int) -> None:
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        raise RecordError(f"{_shown(path)} is {kind}, not a file.")


def save_text(text: str, path: Path, overwrite: bool = False) -> None:
    """Write a whole file in one step, or raise `RecordError` and leave any old one as it was."""
    try:
        # Through a symbolic link, so that the link stays one.
        _write(Path(os.path.realpath(path)), text, overwrite)
    except FileExistsError:
        raise FileInTheWayError(f"{_shown(path)} already exists.") from None
    except FileNotFoundError:
        raise RecordError(f"There is no folder {_shown(path.parent)}.") from None
    except RecordError:
        raise
    except (OSError, ValueError) as error:
        raise RecordError(f"{_shown(path)} cannot be written: {_cause(error)}.") from None


def _write(path: Path, text: str, overwrite: bool) -> None:
    existed = path.exists()
    if existed:
        _check_ordinary(path, path.stat().st_mode)
    if not (existed and overwrite):
        # Claims the name against other programs, with the permissions that the user's new files get.
        path.touch(exist_ok=False)
    mode = stat.S_IMODE(path.stat().st_mode)
    try:
        write_whole(path, text)
    except BaseException:
        if not existed:
            path.unlink(missing_ok=True)
        raise
    # Some file systems have no permissions to set.
    with suppress(OSError):
        path.chmod(mode)


def format_of(path: Path) -> str:
    """Return the format that a file's suffix means, or raise `RecordError`."""
    if format := _FORMAT_OF_SUFFIX.get(path.suffix.lower()):
        return format
    suffixes = ", ".join(SUFFIXES.values())
    raise RecordError(
        f"The name {_shown(path)} does not say which format to write. End it in one of {suffixes}."
    )
