"""Draws the calculator's answers as Rich text, for its screen and for the command line."""

from collections.abc import Iterator

from rich.text import Text

from ai.study.calculator.answers import (
    RELATIONS,
    WHO_WINS,
    Answer,
    Comparison,
    Evaluation,
    Generation,
    OptionLists,
    ValueTree,
)
from games.text import counted
from tui.drawing.look import Look
from tui.drawing.order import draw_order
from tui.drawing.thermograph import draw_thermograph


def answer_text(answer: Answer, look: Look, width: int, height: int = 40) -> Text:
    """Return an answer of any kind, drawn to fit the width. Only a diagram keeps to the height."""
    match answer:
        case Generation():
            return Text("\n").join(_generation(answer, look, width, height))
        case Comparison():
            lines = list(_comparison(answer, look))
        case OptionLists():
            lines = list(_option_lists(answer, look))
        case Evaluation():
            lines = list(_evaluation(answer, look, width))
    for line in lines:
        _put_arrows(line, look)
    return Text("\n").join(lines)


def _headline(text: str, look: Look) -> Text:
    return Text(text, f"bold {look.palette.accent}")


def _comparison(answer: Comparison, look: Look) -> Iterator[Text]:
    if answer.holds is not None:
        colour = look.palette.good if answer.holds else look.palette.bad
        yield Text(str(answer.holds), f"bold {colour}")
    yield _headline(f"{answer.one}  {answer.relation}  {answer.other}", look)
    yield Text(RELATIONS[answer.relation])


def _option_lists(answer: OptionLists, look: Look) -> Iterator[Text]:
    yield Text("The options of the canonical form:", look.palette.muted)
    colours = dict(zip(("left", "right"), look.palette.sides, strict=True))
    for side, options in answer.sides.items():
        yield Text.assemble((f"{side.title()}: ", colours[side]), ", ".join(options) or "none")


def _generation(answer: Generation, look: Look, width: int, height: int) -> list[Text]:
    born = counted(len(answer.games), "One value is born by day {day}.", "{n} values are born by day {day}.")
    heading = _headline(born.format(day=answer.day), look)
    if not answer.covers:
        return [heading, Text(look.with_arrows("  ".join(answer.games)))]
    heading.append(" A line runs down to a lesser value.", f"not bold {look.palette.muted}")
    covers = [(look.with_arrows(high), look.with_arrows(low)) for high, low in answer.covers]
    return [heading, *draw_order(covers, look, width, height - 1)]


def _put_arrows(line: Text, look: Look) -> None:
    """Rewrite a line with the look's signs for ups, downs and switches.

    A switch's sign is one character shorter, so the styles are laid on again.
    """
    pieces = line.divide(sorted({edge for span in line.spans for edge in span[:2]}))
    line.plain = ""
    for piece in pieces:
        line.append(look.with_arrows(piece.plain), piece.spans[-1].style if piece.spans else None)


def _evaluation(answer: Evaluation, look: Look, width: int) -> Iterator[Text]:
    palette = look.palette
    value = f"= {answer.value}" if answer.value else "The canonical form is too long to write out."
    yield _headline(value, look)
    yield Text(WHO_WINS[answer.outcome], "bold")
    yield from (Text(sentence, colour) for sentence, colour in zip(answer.moves, palette.sides, strict=True))
    yield Text()
    rows: list[dict[str, object]] = [
        {
            "Outcome": answer.outcome,
            "Birthday": answer.birthday,
            "Atomic weight": answer.atomic_weight or "none found",
        },
        {
            "Left stop": answer.left_stop,
            "Right stop": answer.right_stop,
            "Mean": answer.mean,
            "Temperature": answer.temperature,
        },
    ]
    for row in rows:
        yield Text("   ").join(
            Text.assemble((f"{name} ", palette.muted), str(value)) for name, value in row.items()
        )
    if answer.left_stop != answer.right_stop:
        yield Text("\nThe thermograph: its walls are the stops as the game cools.", palette.muted)
        yield from draw_thermograph(*answer.walls, look, width)
    if answer.steps:
        form, *said = answer.steps
        yield Text.assemble(("\nTo the canonical form, from ", palette.muted), form)
        yield from map(Text, said or ["No option is dominated, and none reverses."])
    yield Text()
    yield Text("The game's tree, with Left's moves (L) and Right's (R):", palette.muted)
    yield Text(answer.tree.text)
    yield from _branches(answer.tree, "", look)


def _branches(branch: ValueTree, indent: str, look: Look) -> Iterator[Text]:
    """Yield the lines of the outline below one node of a value's tree."""
    palette = look.palette
    tee, corner, bar = ("|- ", "`- ", "|  ") if look.ascii else ("├─ ", "└─ ", "│  ")
    children = [(0, child) for child in branch.lefts] + [(1, child) for child in branch.rights]
    for number, (side, child) in enumerate(children, 1):
        last = number == len(children) and not branch.cut
        more = " ..." if child.cut and not (child.lefts or child.rights) else ""
        joint = (indent + (corner if last else tee), palette.faint)
        yield Text.assemble(joint, ("LR"[side] + " ", palette.sides[side]), child.text, (more, palette.faint))
        yield from _branches(child, indent + ("   " if last else bar), look)
    if branch.cut and children:
        yield Text(f"{indent}{corner}...", palette.faint)
