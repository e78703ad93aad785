"""`combi-tui homework`: prove a homework file, and print it or its key."""

from pathlib import Path
from textwrap import fill, indent

from ai.core.cache import SearchCache
from ai.core.slices import finish
from games.errors import GameError
from games.text import counted
from tui.commands.common import bounded, command_parser, seconds_flag
from tui.commands.output import add_force_flag, check_output, save_output
from tui.homework.file import examples, load_homework
from tui.homework.posing import USUAL_SECONDS, Pose, checked
from tui.homework.questions import Exercise, Homework, Kind, Posed, as_words
from tui.homework.sheet import key_of, sheet


def run(words: list[str]) -> int:
    parser = command_parser("homework", "Prove every question of a homework file.")
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="see docs/teaching.md for the format")
    add("--sheet", type=Path, metavar="OUT.html", help="write a page to print")
    add("--key", type=Path, metavar="KEY.html", help="write the key as a page of its own")
    add("--answers", action="store_true", help="give the key, on the sheet or else here")
    add("--copies", type=bounded(1, 200), default=1, metavar="N", help="each with its own positions")
    add_force_flag(parser)
    summary = f"seconds for each proof (default {USUAL_SECONDS:g})"
    add("--time", type=seconds_flag, default=USUAL_SECONDS, metavar="S", help=summary)
    add("--example", choices=list(examples()), help="print a file to start from")
    flags = parser.parse_args(words)
    if (flags.file is None) == (flags.example is None):
        raise GameError("Give either a homework file, or --example nim to see one.")
    if flags.example is not None:
        print(examples()[flags.example], end="")
        return 0
    if flags.key is not None and flags.sheet is not None and flags.key.resolve() == flags.sheet.resolve():
        raise GameError("Give the sheet and the key a file each, or use --answers for both in one.")
    for path in filter(None, (flags.sheet, flags.key)):
        check_output(path, flags.force)
    homework = checked(load_homework(flags.file), flags.file, flags.time)
    cache = SearchCache()
    copies = [_copy(homework, number, flags.time, cache) for number in range(1, flags.copies + 1)]
    if any(exercise.kind is Kind.WRITTEN for exercise in homework.exercises):
        print(f"{homework.title}: every question is proved, except the written ones, which you mark.")
    else:
        proved = counted(len(homework.exercises), "its question is proved.", "all {n} questions are proved.")
        print(f"{homework.title}: {proved}")
    if late := homework.lateness():
        print(late)
    if flags.key is not None:
        save_output(sheet(homework, copies, answers=True, questions=False), flags.key, flags.force)
    if flags.sheet is not None:
        save_output(sheet(homework, copies, answers=flags.answers), flags.sheet, flags.force)
    elif flags.answers:
        for copy in copies:
            _print_key(homework, copy)
    return 0


def _copy(homework: Homework, number: int, seconds: float, cache: SearchCache) -> list[Posed | None]:
    """Return the questions of one copy. The first has the positions that were drawn for the check."""
    copy: list[Posed | None] = []
    for exercise in homework.exercises:
        if exercise.is_recipe and number > 1:
            copy.append(finish(Pose(exercise, f"copy {number}", seconds=seconds).posed(cache)))
        else:
            copy.append(homework.proved.get(exercise.id))
    return copy


def _position(exercise: Exercise, posed: Posed) -> str:
    after = f", after {' '.join(posed.timeline.played)}" if posed.timeline.ply else ""
    drawn = " (drawn from the recipe)" if exercise.is_recipe else ""
    return f": {as_words(posed.timeline.game)}{after}{drawn}"


def _print_key(homework: Homework, copy: list[Posed | None]) -> None:
    for number, (exercise, posed) in enumerate(zip(homework.exercises, copy, strict=True), 1):
        print(f"\n{number}. {exercise.kind}{_position(exercise, posed) if posed else ''}")
        sentences, working = key_of(exercise, posed)
        print(indent("\n".join([*(fill(sentence, 76) for sentence in sentences), *working]), "   "))
