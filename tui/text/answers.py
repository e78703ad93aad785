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
    ValueTree,
)
from games.text import counted
from tui.drawing.look import Look
from tui.drawing.order import draw_order


def answer_text(answer: Answer, look: Look, width: int, height: int = 40) -> Text:
    strong = f"bold {look.palette.accent}"
    match answer:
        case Comparison():
            lines = [
                Text(f"{answer.one}  {answer.relation}  {answer.other}", strong),
                Text(RELATIONS[answer.relation]),
            ]
        case Generation():
            heading = counted(
                len(answer.games), "One value is born by day {day}.", "{n} values are born by day {day}."
            )
            lines = [Text(heading.format(day=answer.day), strong)]
            if answer.covers:
                lines[0].append(" A line runs down to a lesser value.", f"not bold {look.palette.muted}")
                lines += draw_order(answer.covers, look, width, height - 1)
            else:
                lines.append(Text("  ".join(answer.games)))
        case Evaluation():
            value = answer.value or "The canonical form is too long to write out."
            lines = [Text(f"= {value}" if answer.value else value, strong), *_evaluation(answer, look)]
    return Text("\n").join(lines)


def _evaluation(answer: Evaluation, look: Look) -> Iterator[Text]:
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
