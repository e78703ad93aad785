"""What the engine thinks on an analysis board. A click on a line adds it to the tree."""

from rich.style import Style
from rich.text import Text
from textual.reactive import reactive

from games.timeline import Timeline
from tui.table.pondering import MOST_LINES, BestLine, Thoughts
from tui.text.verdicts import in_brief, name_of, percent
from tui.widgets.bars import Clickable


class BestLines(Clickable):
    DEFAULT_CSS = f"BestLines {{ height: {1 + MOST_LINES}; text-wrap: nowrap; text-overflow: ellipsis; }}"

    shown: reactive[tuple[Timeline, Thoughts | None, str] | None] = reactive(None)
    """The position, the thoughts unless the engine is off, and the name of an outside engine."""

    def render(self) -> Text:
        if self.shown is None:
            return Text()
        timeline, thoughts, outside = self.shown
        palette = self.look.palette
        if (result := timeline.winner) is not None:
            won = "" if result.side is None else f"{name_of(timeline, result.side, self.look)} has won."
            return Text(won or "The game is drawn.", "bold")
        if thoughts is None:
            return Text("The engine is off: h starts it.", palette.muted)
        if thoughts.trouble:
            return Text("\n").join(
                Text(thoughts.trouble, palette.bad).wrap(self.app.console, self.size.width)
            )
        verdict = self._verdict(timeline, thoughts, outside)
        if thoughts.thinking:
            verdict.append(" ...", palette.muted)
        return Text("\n").join([verdict, *map(self._line, "123", thoughts.lines)])

    def _verdict(self, timeline: Timeline, thoughts: Thoughts, outside: str) -> Text:
        analysis, palette = thoughts.analysis, self.look.palette
        if outside:
            return Text.assemble((f"{outside}'s guess", f"bold {palette.accent}"))
        if analysis is not None and analysis.outcome is not None:
            words, colour = in_brief(timeline, analysis.outcome, self.look, room=0)
            return Text.assemble((words, f"bold {colour}"), (": proved", palette.muted))
        if analysis is None or analysis.chance is None:
            return Text.assemble(
                ("Thinking" if thoughts.thinking else "Who wins is not known", palette.muted)
            )
        mover = name_of(timeline, timeline.to_move, self.look)
        return Text.assemble(("Estimate: ", f"bold {palette.accent}"), f"{mover} {percent(analysis.chance)}")

    def _line(self, key: str, line: BestLine) -> Text:
        rating, palette = line.rating, self.look.palette
        worth = rating.outcome or ("" if rating.chance is None else f"~{percent(rating.chance)}")
        colours = {"win": palette.good, "loss": palette.bad}
        text = Text.assemble(
            (f"{key} ", f"bold {palette.accent}"),
            (f"{worth:5}" if worth else "", colours.get(worth, palette.muted)),
            (line.moves[0], "bold"),
            "".join(f" {move}" for move in line.moves[1:]),
        )
        text.stylize(Style(meta={"key": key}))
        return text
