"""Reading a homework file. Every complaint names its line."""

import json
import re
import shlex
import tomllib
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from hashlib import sha256
from importlib.resources import files
from typing import Any

from ai.core.portable_rng import PortableRng
from ai.study.puzzles import DIFFICULTIES
from games.catalog import GAMES
from games.errors import GameError
from games.notation.syntax import parse_term
from games.records.decoding import decoded
from games.text import paragraphs, plain, quoted
from tui.homework.questions import Exercise, Homework, Kind
from tui.storage.files import contents_of_file, typed_path

MOST_BYTES = 200_000
MOST_QUESTIONS = 50
LONGEST_TITLE = 80
LONGEST_TEXT = 1000
MOST_RANDOM_MOVES = 400
MOST_POINTS = 100
MOST_TRIES = 50
_FILE_KEYS = {"title": str, "help": bool, "tries": int, "due": datetime, "question": list}
_QUESTION_KEYS = {
    **dict.fromkeys(("kind", "game", "expression", "other", "moves", "text", "answer", "difficulty"), str),
    **dict.fromkeys(("random_moves", "points", "tries"), int),
    "help": bool,
}
_BY_CHOICE = (Kind.WHO_WINS, Kind.CLASS, Kind.COMPARE)
"""These allow one try unless the question says otherwise, since a pupil could go through the choices."""
_TYPES = {
    datetime: 'a time like "2027-01-15 16:00"',
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a [[question]] heading",
}
_LONG_STRING = re.compile(r'""".*?"""|' + "'''.*?'''", re.DOTALL)
_HEADING = re.compile(r"""\s*\[\[\s*["']?question["']?\s*\]\]""")
# Some editors curl quotes as they are typed.
_CURLED = re.compile(r'^([ \t]*\w+[ \t]*=[ \t]*)[“”„](.*)["“”]([ \t]*(?:#.*)?)$', re.MULTILINE)


class HomeworkError(GameError):
    """The faults of a homework file, each with its line."""

    def __init__(self, name: str, faults: list[tuple[int, str]]) -> None:
        super().__init__(
            "\n".join(f"{plain(name)}, line {line}: {plain(fault, 400)}" for line, fault in faults)
        )


class _FaultError(GameError):
    """A fault in the value of one key. Whoever catches it finds the line."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def examples() -> dict[str, str]:
    """Return the text of each example file, by its name."""
    paths = sorted(files(__package__).joinpath("examples").iterdir(), key=str)
    return {path.name.removesuffix(".toml"): path.read_text(encoding="utf-8") for path in paths}


def load_homework(name: str) -> Homework:
    """Return the homework in the file at this path."""
    return read_homework(contents_of_file(typed_path(name)), name)


def read_homework(data: bytes | str, name: str) -> Homework:
    """Return the homework in a file's contents, not yet proved. `name` is for error messages."""
    if len(data) > MOST_BYTES:
        raise GameError(f"{quoted(name)} is over the limit of {MOST_BYTES:,} bytes for homework.")
    text = _CURLED.sub(r'\1"\2"\3', decoded(data).replace("\xa0", " "))
    fields = _parsed(text, name)
    # Long strings are blanked, so that nothing in them is taken for a key or a heading.
    lines = _LONG_STRING.sub(lambda string: "\n" * string[0].count("\n"), text).split("\n")
    try:
        _check_file(fields)
    except _FaultError as fault:
        raise HomeworkError(name, [(_line_of(fault.key, lines, 0), str(fault))]) from None
    headings = [number for number, line in enumerate(lines, 1) if _HEADING.match(line)]
    # Questions that are written inline have no headings, and all get the line of their list.
    headings += [_line_of("question", lines, 0)] * len(fields["question"])
    exercises = []
    faults = []
    seen = Counter[str]()
    for line, question in zip(headings, fields["question"], strict=False):
        try:
            exercise = _exercise({"help": fields.get("help", True)} | question, fields.get("tries", 0))
        except _FaultError as fault:
            faults.append((_line_of(fault.key, lines, line), str(fault)))
        else:
            content = json.dumps(
                [
                    exercise.kind,
                    exercise.game.split(),
                    exercise.moves.split(),
                    exercise.random_moves,
                    exercise.difficulty,
                ]
            )
            if not exercise.game:
                content += exercise.text
            seen[content] += 1
            exercises.append(replace(exercise, line=line, id=_digest(f"{content}{seen[content]}")))
    if faults:
        raise HomeworkError(name, faults)
    title = plain(" ".join(fields["title"].split()))
    return Homework(_digest(title), title, tuple(exercises), text, due=fields.get("due"))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _parsed(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        cause = str(error).rpartition(" (at")[0]
        fault = f"This is not TOML. {cause}. Text goes in straight quotes."
        raise HomeworkError(name, [(line, fault)]) from None
    except (ValueError, RecursionError):
        raise GameError(f"{quoted(name)} holds a number or a list too large to read.") from None


def _line_of(key: str, lines: list[str], heading: int) -> int:
    """Return the line of a key under the heading on line `heading`, or else the heading's own."""
    for number, line in enumerate(lines[heading:], heading + 1):
        if _HEADING.match(line):
            break
        if line.partition("=")[0].strip(" \t\"'[]") == key:
            return number
    return max(heading, 1)


def _check_keys(fields: dict[str, Any], known: dict[str, Any], needed: tuple[str, ...]) -> None:
    for key, value in fields.items():
        if key not in known:
            raise _FaultError(key, f"There is no key {quoted(key)} here. The keys are {', '.join(known)}.")
        if type(value) is not known[key]:
            raise _FaultError(key, f"{quoted(key)} must be {_TYPES[known[key]]}.")
    for key in needed:
        if not fields.get(key) or not str(fields[key]).strip():
            raise _FaultError(key, f"{quoted(key)} is missing.")


def _moment(due: object) -> object:
    """Return a due time with its zone, which by default is this machine's. A bare day lasts to its end."""
    with suppress(ValueError, OverflowError):
        if isinstance(due, str):
            due = (datetime if ":" in due else date).fromisoformat(due.strip())
        if type(due) is date:
            due = datetime.combine(due, time(23, 59, 59))
        if isinstance(due, datetime):
            return due if due.tzinfo else due.astimezone()
    return str(due)


def _check_count(fields: dict[str, Any], key: str, least: int, most: int) -> None:
    if not least <= fields.get(key, least) <= most:
        raise _FaultError(key, f"{quoted(key)} must be from {least} to {most}.")


def _check_file(fields: dict[str, Any]) -> None:
    if "due" in fields:
        fields["due"] = _moment(fields["due"])
    _check_keys(fields, _FILE_KEYS, ("title", "question"))
    _check_count(fields, "tries", 1, MOST_TRIES)
    if len(fields["title"]) > LONGEST_TITLE:
        raise _FaultError("title", f"A title has at most {LONGEST_TITLE} characters.")
    if len(fields["question"]) > MOST_QUESTIONS:
        raise _FaultError("question", f"Homework has at most {MOST_QUESTIONS} questions.")
    if not all(isinstance(question, dict) for question in fields["question"]):
        raise _FaultError("question", "Begin each question with the line [[question]].")


def _exercise(fields: dict[str, Any], usual_tries: int) -> Exercise:
    if type(fields.get("answer")) is int:
        fields["answer"] = str(fields["answer"])
    _check_keys(fields, _QUESTION_KEYS, ("kind",))
    _check_count(fields, "points", 0, MOST_POINTS)
    _check_count(fields, "tries", 1, MOST_TRIES)
    name = "-".join(fields["kind"].lower().replace("_", " ").split())
    if name not in list(Kind):
        raise _FaultError("kind", f"There is no kind {quoted(name)}. The kinds are {', '.join(Kind)}.")
    kind = Kind(name)
    fields.setdefault("tries", 1 if kind in _BY_CHOICE else usual_tries)
    fields |= {"kind": kind, "game": _game(kind, fields)}
    fields |= {key: paragraphs(fields.get(key, "")) for key in ("text", "answer", "expression", "other")}
    exercise = Exercise(**fields)
    _check_values(exercise)
    if exercise.game:
        _check_start(exercise)
    return exercise


def _game(kind: Kind, fields: dict[str, Any]) -> str:
    """Return a question's game as on the command line. Only a written question can have none."""
    if "other" in fields and kind is not Kind.COMPARE:
        raise _FaultError("other", "Only a question of the kind compare has another game.")
    if kind is not Kind.COMPARE and "expression" not in fields:
        _check_keys(fields, _QUESTION_KEYS, ("text",) if kind is Kind.WRITTEN else ("game",))
        return str(fields.get("game", "")).strip()
    _check_keys(fields, _QUESTION_KEYS, ("expression", "other") if kind is Kind.COMPARE else ("expression",))
    if kind not in (Kind.VALUE, Kind.CLASS, Kind.COMPARE):
        raise _FaultError("expression", "An expression goes with the kinds value, class and compare.")
    for key in ("game", "moves", "random_moves", "difficulty"):
        if key in fields:
            raise _FaultError(key, f"{quoted(key)} cannot go with an expression.")
    for key in ("expression", "other"):
        try:
            parse_term(fields.get(key, "0"), GAMES)
        except GameError as error:
            raise _FaultError(key, str(error)) from None
    total = "({expression}) - ({other})" if kind is Kind.COMPARE else "{expression}"
    return shlex.join(["sum", f"--of={total.format_map(fields)}"])


def _check_values(exercise: Exercise) -> None:
    if len(exercise.text) > LONGEST_TEXT:
        raise _FaultError("text", f"The text has at most {LONGEST_TEXT:,} characters.")
    if not 0 <= exercise.random_moves <= MOST_RANDOM_MOVES:
        raise _FaultError("random_moves", f"Give up to {MOST_RANDOM_MOVES} moves.")
    if exercise.difficulty not in ("", *DIFFICULTIES):
        raise _FaultError("difficulty", f"Give one of {', '.join(DIFFICULTIES)}.")
    is_name_alone = len(exercise.game.split()) == 1 and not (exercise.moves or exercise.random_moves)
    if exercise.difficulty and not is_name_alone:
        raise _FaultError("difficulty", "A difficulty goes with a game's name alone.")
    if not exercise.game and (exercise.moves or exercise.is_recipe):
        raise _FaultError("game", "'game' is missing.")
    if exercise.answer and exercise.is_recipe and exercise.kind is not Kind.WRITTEN:
        raise _FaultError("answer", "A recipe has no one answer, so leave this line out.")


def _check_start(exercise: Exercise) -> None:
    """Try the game alone and then with its moves, so that a refusal blames the right key."""
    for key, attempt in (
        ("expression" if exercise.expression else "game", replace(exercise, moves="")),
        ("moves", exercise),
    ):
        try:
            attempt.start(PortableRng(""))
        except GameError as error:
            raise _FaultError(key, str(error)) from None
