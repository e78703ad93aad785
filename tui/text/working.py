"""The working: the figures, the terms and the further reasons behind a verdict. It can be folded."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from ai.analysis import Analysis, Outcome
from ai.figures import BinaryTable, Figure, GoldenPairs, GrundyStrip
from ai.reasons import Reason
from games.game import Side
from games.timeline import Timeline
from games.views import GridView
from tui.drawing.look import PLAIN_LOOK, Look
from tui.drawing.queen import safe_sign
from tui.table.hint import Hint
from tui.text.controls import pressing
from tui.text.figures import draw_figure
from tui.text.pointing import lighting
from tui.text.verdicts import SAFETY, colour_of, name_of

WORKING_KEY = "w"
_OUTCOME_GLOSS: dict[Outcome | None, str] = {
    Outcome.WIN: "Unsafe: the player to move can win.",
    Outcome.LOSS: "Safe: the player who just moved can win.",
}
_CLASS_GLOSS = {
    "L": "Class L: Left, who is {left}, can win whoever moves.",
    "R": "Class R: Right, who is {right}, can win whoever moves.",
}
_XOR_GLOSS = "XOR has a 1 under each odd column."


def paragraphs(parts: Iterable[Text]) -> Text:
    return Text("\n\n").join(part for part in parts if part)


def lines(parts: Iterable[Text]) -> Text:
    return Text("\n").join(part for part in parts if part)


def at_both_ends(left: Text, right: Text, width: int) -> Text:
    """Return two texts at the ends of one line, or on two lines if they do not fit."""
    gap = width - left.cell_len - right.cell_len
    return Text.assemble(left, " " * gap, right) if gap > 0 or not right else lines([left, right])


def said(reasons: Iterable[Reason], look: Look) -> Text:
    """Return reasons as a paragraph, in which each lights the places that it speaks of."""
    return Text(" ").join(lighting(Text(reason.worded(look.colours)), reason.places) for reason in reasons)


def working_header(hint: Hint, analysis: Analysis, look: Look, width: int, *, has_body: bool) -> Text:
    """Return the line above the working, which says whether the position is safe or unsafe."""
    outcome, outcome_class = analysis.outcome, analysis.outcome_class
    title = Text("Working" if has_body else "", "bold")
    if has_body and hint.working != "fixed":
        opened, folded = "v>" if look.ascii else "▾▸"
        sign = opened if hint.working == "open" else folded
        title = pressing(Text.assemble((f"{sign} ", look.palette.accent), title), WORKING_KEY)
    term = ""
    if outcome in (Outcome.WIN, Outcome.LOSS):
        term = f"{SAFETY[outcome]} to leave"
        if outcome_class in ("N", "P"):
            term += f" ({outcome_class})"
    return at_both_ends(title, Text(term, look.palette.muted), width)


def drawn(figures: Sequence[Figure], look: Look, width: int) -> Text:
    """Return the figures, each with a line on the marks that it puts on the board."""
    return paragraphs(lines([draw_figure(figure, look, width), _legend(figure, look)]) for figure in figures)


def _legend(figure: Figure, look: Look) -> Text:
    muted = look.palette.muted
    if isinstance(figure, GrundyStrip) and figure.on_counters:
        return Text("A counter shows the value of a heap that ends with it.", muted)
    if isinstance(figure, GoldenPairs):
        return Text.assemble((safe_sign(look), look.palette.coin[0]), (" marks each safe square", muted))
    return Text()


def dead_stones_legend(timeline: Timeline, look: Look) -> Text:
    """Return what the small stones are, if the board has any."""
    view = timeline.game.view(timeline.position)
    if not (isinstance(view, GridView) and view.dead):
        return Text()
    return Text("The small stones are out of play: none can capture or be captured.", look.palette.muted)


def shortest_ways(hint: Hint, look: Look) -> Text:
    """Return words that light each side's shortest way to its goal, in a game that has such ways."""
    timeline = hint.state.timeline
    paths = timeline.game.paths(timeline.position)
    if paths is None:
        return Text()
    names = []
    for side in Side:
        name = Text(name_of(timeline, side, look), f"underline {colour_of(timeline, side, look)}")
        names.append(lighting(name, paths[timeline.game.colour(timeline.position, side)]))
    return Text.assemble(("Point to see a shortest way: ", look.palette.muted), Text(" ").join(names))


def gloss(analysis: Analysis, look: Look) -> Text:
    """Return what the terms of the working mean."""
    left, right = look.colours
    sentences = [_OUTCOME_GLOSS.get(analysis.outcome, "")]
    sentences.append(_CLASS_GLOSS.get(analysis.outcome_class or "", "").format(left=left, right=right))
    if any(isinstance(figure, BinaryTable) for figure in analysis.figures):
        sentences.insert(0, _XOR_GLOSS)
    return Text(" ".join(filter(None, sentences)), look.palette.muted)


def before_mistake(earlier: Analysis, look: Look = PLAIN_LOOK, width: int = 60) -> Text:
    """Return the figures and reasons of the position that a mistake spoilt, which no board shows."""
    figures = earlier.shown_figures(with_moves=True)
    parts = [draw_figure(figure, look, width, beside_board=False) for figure in figures]
    grounds = paragraphs([*parts, said(earlier.reasons, look)])
    return Text.assemble("The position before:\n", grounds) if grounds else grounds
