"""The calculator's help."""

from textwrap import wrap

from rich.text import Text

from games.catalog import GAMES
from games.notation.functions import example, games_with_terms
from games.notation.terms import LAST_DAY, MOST_NESTING
from tui.drawing.look import Look

NOTATION = {
    "{0,*|-1}": "Left's moves, then Right's. More bars bind less tightly.",
    "3  -3/4": "Numbers: moves in hand for Left, or if negative for Right.",
    "*  *5": "Nimbers: a Nim heap of one, and one of five.",
    "^ ^3 v vv": "Ups and downs: tiny edges for Left and for Right.",
    "6^*": "A number, ups and a nimber side by side are added.",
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
    "Atomic weight": "About how many ups an all-small game is worth.",
}


def notation_help(look: Look, width: int) -> Text:
    palette, lines = look.palette, []
    for heading, rows in (("Notation", NOTATION), ("Figures", FIGURES)):
        lines.append(Text(heading, f"bold {palette.sides[0]}"))
        for name, text in rows.items():
            lines.append(
                Text.assemble(
                    (f"{name:15}", palette.accent), ("\n" + " " * 15).join(wrap(text, max(width - 15, 10)))
                )
            )
        if rows is NOTATION:
            terms = [
                *map(example, games_with_terms(GAMES).values()),
                "octal(0.137;10,4)",
                f"born_by({LAST_DAY - 1})",
            ]
            lines += [
                Text("Games, in normal play", f"bold {palette.sides[0]}"),
                Text("  ".join(terms), palette.accent),
            ]
    limits = f"Brackets nest {MOST_NESTING} deep. Loopy games and products are not supported."
    return Text("\n").join([*lines, Text(limits, palette.muted)])
