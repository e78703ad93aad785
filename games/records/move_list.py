"""The plain move list: a game as on the command line, then its moves."""

import re
import shlex
from collections.abc import Iterator
from itertools import islice

from games.catalog import GAMES, game_class
from games.flags import read_rules
from games.game import AnyGame, Side
from games.records.record import NoGameNamedError, Record, RecordError
from games.records.strays import MOVE_NUMBER, has_moves, refuse_stray_moves
from games.timeline import Timeline

_MAX_RULES_LINE = 3000
_MAX_RULES_WORDS = 60
_MAX_TITLES = 20
_MOVES_TO_A_LINE = 10
_COMMENT = re.compile(r"#.*")
_WORD = re.compile(r"[^\s;]+")
_MOVE_NUMBER = re.compile(rf"\A{MOVE_NUMBER}")
_SMALL_NUMBERS = re.compile(r"^[ \t]*+(?:[0-9]{1,3}+(?![0-9])[ \t,.]*+)++$", re.MULTILINE)
_RESIGNATION = re.compile(r"\b(?:(first|second) )?resign(?:s|ed)?\b\.?")
_SIDES = {side.label: side for side in Side}
# What word processors make of spaces, hyphens and quotes.
_TYPOGRAPHY = {"\xa0": " ", "\u202f": " ", " –": " --", " —": " --", "–": "-", "−": "-", "“": '"', "”": '"'}


def _rules_line_pattern() -> re.Pattern[str]:
    """Return the pattern of a line that names a game. It is made when needed, since plug-ins add games."""
    names = "|".join("-?".join(key) for key in GAMES)
    return re.compile(
        rf"^[^\S\n]*+(?:combi-tui[^\S\n]++(?:play|analyze)[^\S\n]++)?({names})([^\S\n]++--.*+|[^\S\n]*+)$",
        re.IGNORECASE | re.MULTILINE | re.ASCII,
    )


def write(record: Record) -> str:
    """Return a record as a line that names the game, and then the moves up to the cursor."""
    moves = record.timeline.played
    lines = [_rules_line(record.timeline.game)]
    lines += [" ".join(moves[at : at + _MOVES_TO_A_LINE]) for at in range(0, len(moves), _MOVES_TO_A_LINE)]
    if record.resigned is not None:
        lines.append(f"{record.resigned.label} resigns")
    return "\n".join(lines) + "\n"


def _rules_line(game: AnyGame) -> str:
    """Return the game and all its options, as on the command line."""
    words = [game.key]
    for name, setting in game.settings.items():
        option = game.options[name]
        if isinstance(setting, bool):
            words.append(option.flag if setting else option.flag.replace("--", "--no-"))
        elif setting and (name != "to_move" or setting != option.default):
            quoted = shlex.quote(setting)
            words += [f"{option.flag}={quoted}"] if setting.startswith("-") else [option.flag, quoted]
    return " ".join(words)


def read(text: str, bare: AnyGame | None = None) -> Record:
    """Return the record of a move list. `bare` is the game of a list that names none."""
    for fancy, simple in _TYPOGRAPHY.items():
        text = text.replace(fancy, simple)
    text = _COMMENT.sub("", text.lower())
    game, rest = _split_rules(text) if _rules_line_pattern().search(text) else _bare(text, bare)
    resignation = _RESIGNATION.search(rest)
    timeline = Timeline.of(game, _moves(game, rest[: resignation.start()] if resignation else rest))
    if resignation is None:
        return Record(timeline)
    if next(_moves(game, rest[resignation.end() :]), None):
        raise RecordError(f"Move {timeline.ply + 1} comes after a resignation.")
    return Record(timeline, resigned=_SIDES.get(resignation[1], timeline.to_move))


def _bare(text: str, game: AnyGame | None) -> tuple[AnyGame, str]:
    """Return the game and the moves of a list that names no game, if the caller has named one."""
    if game is None and _holds_moves(text):
        raise NoGameNamedError(
            "These moves do not say which game they are of. Put a line above them such as hex --size 11, "
            "or give those words beside --file."
        )
    if game is None:
        raise RecordError(
            "This is not a game record. Give combi-tui's JSON, SGF, a HexWorld link, "
            "or a move list whose first line names the game, like: nim --heaps 3,4,5"
        )
    text = text.replace("swap-pieces", "swap")
    if "swap" in game.options and "swap" in _WORD.findall(text):
        game = game.changed(swap=True)
    return game, text


def _split_rules(text: str) -> tuple[AnyGame, str]:
    """Return the game, and the text after the line that names it."""
    candidates = list(islice(_rules_line_pattern().finditer(text), _MAX_TITLES))
    line = candidates[0]
    for later in candidates[1:]:
        if line[2].strip() or _holds_moves(text[line.end() : later.start()]):
            break
        line = later  # The game's bare name was a title.
    refuse_stray_moves(text[: line.start()], "above the line that names the game")
    return read_rules(game_class(line[1]), _flags(line[2])), text[line.end() :]


def _holds_moves(text: str) -> bool:
    return has_moves(text) or _SMALL_NUMBERS.search(text) is not None


def lists_moves(text: str) -> bool:
    """Whether a line names a game, and moves follow it."""
    line = _rules_line_pattern().search(text)
    return line is not None and _holds_moves(text[line.end() :])


def _flags(text: str) -> list[str]:
    """Return the words of the options on the line that names the game."""
    if len(text) > _MAX_RULES_LINE or len(text.split()) > _MAX_RULES_WORDS:
        raise RecordError("The line that names the game is too long. Put the moves on the lines below it.")
    try:
        return shlex.split(re.sub(r",\s+", ",", text))
    except ValueError:
        raise RecordError("The line that names the game has an unclosed quote.") from None


def _moves(game: AnyGame, text: str) -> Iterator[str]:
    """Yield the words that are moves, without the move numbers."""
    # Where a move is itself a number, only its punctuation tells a move number from a move.
    numbers_are_moves = next(game.moves(game.start()), "").isdigit()
    if numbers_are_moves and not _MOVE_NUMBER.match(text.lstrip()):
        # In a list without move numbers, a full stop only ends a line.
        text = re.sub(r"\.(?=[ \t]*+$)", "", text, flags=re.MULTILINE)
    for word in _WORD.finditer(text):
        move = _MOVE_NUMBER.sub("", word[0]).strip(",")
        if move and (numbers_are_moves or not move.isdigit()):
            yield move
