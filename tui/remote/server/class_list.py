"""The class list: names from a spreadsheet, and the personal code that each pupil keeps."""

import csv
import json
import unicodedata
from difflib import SequenceMatcher
from pathlib import Path
from uuid import uuid4

from games.errors import GameError
from games.text import plain, quoted
from tui.remote.guests import LONGEST_LISTED_NAME, Guest, new_code
from tui.remote.server.roster import given_names
from tui.storage.folders import write_whole

MOST_PUPILS = 1000
_VERSION = 1
_CODE_LENGTH = 8
_LEAST_LIKENESS = 0.8
_TEACHERS_CODE_LENGTH = 20
_WHOLE_NAME = {
    "name",
    "names",
    "fullname",
    "student",
    "students",
    "studentname",
    "pupil",
    "pupils",
    "pupilname",
}
_FIRST_NAME = {"first", "firstname", "givenname", "forename", "vorname", "prénom", "nombre", "voornaam"}
_LAST_NAME = {"last", "lastname", "familyname", "surname", "nachname", "nom", "apellido", "apellidos"}
_Row = tuple[int, list[str]]
"""A row's line in the file, and its cells."""


def names_in(text: str, source: str) -> list[str]:
    """Return the names in a CSV, or raise a `GameError` that names the line at fault in `source`."""
    rows = _rows(text, source)
    headings = next(
        ((at, found) for at, (_, cells) in enumerate(rows) if (found := _name_columns(cells))), None
    )
    if headings is not None:
        rows, columns = rows[headings[0] + 1 :], headings[1]
    else:
        columns = _columns_without_headings(rows, source)
    lines: dict[str, int] = {}
    names = []
    for line, cells in rows:
        name = plain(" ".join(" ".join(cells[at] for at in columns if at < len(cells)).split()))
        if not any(map(str.isalnum, name)) or _name_columns(cells):
            continue
        if len(name) > LONGEST_LISTED_NAME:
            raise GameError(f"Line {line} of {source} has a name of over {LONGEST_LISTED_NAME} characters.")
        if (earlier := lines.setdefault(name.casefold(), line)) != line:
            raise GameError(
                f"Lines {earlier} and {line} of {source} both have {quoted(name)}. Add an initial to one."
            )
        names.append(name)
    if not 0 < len(names) <= MOST_PUPILS:
        raise GameError(f"{source} must list 1 to {MOST_PUPILS:,} names, and it has {len(names):,}.")
    return names


def _rows(text: str, source: str) -> list[_Row]:
    """Return the rows that are not empty. Spreadsheets part their cells by one of three signs."""
    lines = unicodedata.normalize("NFC", text).splitlines(keepends=True)
    delimiter = max("\t;,", key=lambda sign: sum(sign in line for line in lines))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise GameError(f"Line {reader.line_num} of {source} cannot be read: {error}.") from None
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("sep=")]


def _name_columns(cells: list[str]) -> list[int]:
    """Return the columns that hold a name, in order, if these cells are headings."""
    words = ["".join(filter(str.isalpha, cell.casefold())) for cell in cells]
    whole, first, last = (
        [at for at, word in enumerate(words) if word in known][:1]
        for known in (_WHOLE_NAME, _FIRST_NAME, _LAST_NAME)
    )
    if first and last:
        return first + last
    # Beside one half of a name, "name" is the other half.
    return first + whole + last


def _columns_without_headings(rows: list[_Row], source: str) -> list[int]:
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell})
    is_plain = not any(sign.isdigit() or sign == "@" for _, cells in rows for sign in "".join(cells[1:]))
    if len(used) > 2 or (
        len(used) == 2 and not (is_plain and all(not cells[0].isdigit() for _, cells in rows))
    ):
        raise GameError(
            f"{source} has several columns. Put the heading Name above the names, "
            f"or First name and Last name."
        )
    return used


def enrol(names: list[str], folder: Path, *, all_are_new: bool = False) -> dict[str, Guest]:
    """Return each pupil by their code. A name that was listed before keeps its code and its work.

    Without `all_are_new`, a new name that may be a new spelling of an earlier one is refused.
    """
    path = folder / "class.json"
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {"pupils": {}}
        kept = stored["pupils"]
        given = given_names(folder)
        listed = {name.casefold() for name in names}
        _follow_renames(kept, listed, given)
        new = [name for name in names if name.casefold() not in kept]
        gone = [name for name in stored.get("listed", kept) if name.casefold() in kept.keys() - listed]
        pupils = {}
        for name in names:
            fresh = {"id": f"pupil-{uuid4().hex}", "code": new_code(_CODE_LENGTH)}
            pupil = kept.setdefault(name.casefold(), fresh)
            pupils[pupil["code"]] = Guest(pupil["id"], given.get(pupil["id"], name))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise GameError(
            f"{path} is damaged. It holds the pupils' codes, so restore it from a copy."
        ) from None
    if not all_are_new:
        _refuse_new_spellings(new, gone)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    write_whole(path, json.dumps({"version": _VERSION, "pupils": kept, "listed": names}, indent=1))
    return pupils


def _follow_renames(kept: dict[str, dict[str, str]], listed: set[str], given: dict[str, str]) -> None:
    """File a pupil under the name given at the desk, once the list has that name in place of the old one."""
    for old in kept.keys() - listed:
        name = given.get(kept[old]["id"], "").casefold()
        if name in listed and name not in kept:
            kept[name] = kept.pop(old)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(a=one.casefold(), b=other.casefold()).ratio()


def _refuse_new_spellings(new: list[str], gone: list[str]) -> None:
    for name in new:
        alike = [old for old in gone if _likeness(old, name) >= _LEAST_LIKENESS]
        if alike:
            raise GameError(
                f"The roster now has {quoted(name)}, and no longer {quoted(alike[0])}. "
                "To keep that pupil's code and work, first rename them at the desk, under the old list. "
                "If this is another pupil, give --new-pupils."
            )


def teachers_code(path: Path) -> str:
    """Return the code that opens the desk. It is made on first use, in a file that only the host can read."""
    code = path.read_text(encoding="utf-8", errors="replace").strip() if path.exists() else ""
    if sum(map(str.isalnum, code)) < _TEACHERS_CODE_LENGTH:
        code = new_code(_TEACHERS_CODE_LENGTH)
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_whole(path, f"{code}\n")
    return code
