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
    strong = f"bold {look.palette.accent}"
    match answer:
        case Comparison():
            lines = [
                Text(f"{answer.one}  {answer.relation}  {answer.other}", strong),
                Text(RELATIONS[answer.relation]),
            ]
            if answer.holds is not None:
                lines.insert(
                    0,
                    Text(
                        str(answer.holds), f"bold {look.palette.good if answer.holds else look.palette.bad}"
                    ),
                )
        case OptionLists():
            lines = [Text("The options of the canonical form:", look.palette.muted)]
            for side, options in answer.sides.items():
                lines.append(
                    Text.assemble(
                        (f"{side.title()}: ", look.palette.sides[side == "right"]),
                        ", ".join(options) or "none",
                    )
                )
        case Generation():
            heading = counted(
                len(answer.games), "One value is born by day {day}.", "{n} values are born by day {day}."
            )
            lines = [Text(heading.format(day=answer.day), strong)]
            if answer.covers:
                lines[0].append(" A line runs down to a lesser value.", f"not bold {look.palette.muted}")
                covers = [(look.with_arrows(high), look.with_arrows(low)) for high, low in answer.covers]
                lines += draw_order(covers, look, width, height - 1)
            else:
                lines.append(Text(look.with_arrows("  ".join(answer.games))))
        case Evaluation():
            value = answer.value or "The canonical form is too long to write out."
            lines = [Text(f"= {value}" if answer.value else value, strong), *_evaluation(answer, look, width)]
    for line in lines if not isinstance(answer, Generation) else ():
        _put_arrows(line, look)
    return Text("\n").join(lines)


def _put_arrows(line: Text, look: Look) -> None:
    """A switch's sign is one character shorter, so the styles are laid on again."""
    pieces = line.divide(sorted({edge for span in line.spans for edge in span[:2]}))
    line.plain = ""
    for piece in pieces:
        line.append(look.with_arrows(piece.plain), piece.spans[-1].style if piece.spans else None)


def _evaluation(answer: Evaluation, look: Look, width: int) -> Iterator[Text]:
    palette = look.palette
    yield Text(WHO_WINS[answer.outcome], "bold")
    yield from (Text(sentence, colour) for sentence, colour in zip(answer.moves, palette.sides, strict=True))
    yield Text()
    rows: list[dict[str, object]] = [
        {
            "Outcome": answer.outcome,
            "Birthday": answer.birthday,
            "Atomic weight": answer.atomic_weight or "none",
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
