"""The calculator's help."""

from collections.abc import Iterator, Mapping
from textwrap import wrap

from rich.text import Text

from games.catalog import GAMES
from games.notation.functions import example, games_with_terms
from games.notation.terms import LAST_DAY, MOST_NESTING
from tui.drawing.look import Look

_NAME_WIDTH = 15
NOTATION = {
    "{0,*|-1}": "Left's moves, then Right's. More bars bind less tightly.",
    "3  -3/4": "Numbers: moves in hand for Left, or if negative for Right.",
    "*  *5": "Nimbers: a Nim heap of one, and one of five.",
    "^ ^3 v vv": "Ups and downs: tiny edges for Left and for Right.",
    "6^*": "A number, ups and a nimber side by side are added.",
    "^<2> ^[3]": "Uptimals: up second, and the sum of the first three.",
    "Tiny(2)": "{0||0|-2}, smaller than any up. Miny(2) is its negative.",
    "+-1": "A switch, {1|-1}. +-{1,1*} takes a list.",
    "G + H  G - H": "Both games side by side. A minus exchanges the players.",
    "G ? H  G >= H": "Compare: <, =, > or || (confused); or true or false.",
    "G := {1|0}": "Give a game a name. A semicolon parts two statements.",
    "3*G": "A whole multiple.",
    "G.Cool(1)": "Also Heat, Freeze, Mean, Temperature and Options.",
}
FIGURES = {
    "Birthday": "The height of the simplest form's tree.",
    "Stops": "The number reached when Left, or Right, starts.",
    "Mean": "What each copy is worth in a sum of many.",
    "Temperature": "How much it is worth to move first.",
    "Atomic weight": "About how many ups an infinitesimal game is worth.",
}


def notation_help(look: Look, width: int) -> Text:
    """Return the notation, the games' terms and the figures, wrapped to a width."""
    palette = look.palette
    heading = f"bold {palette.sides[0]}"
    terms = [*map(example, games_with_terms(GAMES).values()), "octal(0.137;10,4)", f"born_by({LAST_DAY - 1})"]
    limits = f"Brackets nest {MOST_NESTING} deep. Loopy games and products are not supported."
    lines = [
        Text("Notation", heading),
        *_definitions(NOTATION, look, width),
        Text("Games, in normal play", heading),
        Text("  ".join(terms), palette.accent),
        Text("Figures", heading),
        *_definitions(FIGURES, look, width),
        Text(limits, palette.muted),
    ]
    return Text("\n").join(lines)


def _definitions(meanings: Mapping[str, str], look: Look, width: int) -> Iterator[Text]:
    next_line = "\n" + " " * _NAME_WIDTH
    for name, meaning in meanings.items():
        wrapped = next_line.join(wrap(meaning, max(width - _NAME_WIDTH, 10)))
        yield Text.assemble((name.ljust(_NAME_WIDTH), look.palette.accent), wrapped)
