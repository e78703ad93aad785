"""The card beside the final board: who won and why, how well the game was played, and where to go next."""

from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from tui.drawing.banner import banner, star_row
from tui.drawing.canvas import text_of
from tui.drawing.signs import Role, role_sign
from tui.table.ending import Ending, Finding
from tui.text.working import lines, paragraphs
from tui.widgets.bars import Chip, Fitted

_SPARKLES = 7
_SPARKLE_SECONDS = 0.12


class EndingCard(Fitted):
    DEFAULT_CSS = "EndingCard { height: auto; display: none; }"

    ending: reactive[Ending | None] = reactive(None, layout=True)
    chips: reactive[tuple[Chip, ...]] = reactive((), layout=True)
    _sparkles: reactive[int] = reactive(0)

    @dataclass
    class PositionChosen(Message):
        """A line of the report was clicked. The board should show the position after so many moves."""

        ply: int

    def sparkle(self) -> None:
        """Let the colours run through the banner of a win."""

        def step() -> None:
            self._sparkles += 1

        self.set_interval(_SPARKLE_SECONDS, step, repeat=_SPARKLES - 1)

    def watch_ending(self, ending: Ending | None) -> None:
        self.display = ending is not None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Ask for the rows that it would need beside a scrollbar.

        Otherwise a scrollbar that has once appeared makes the words wrap, and so stays for good.
        """
        has_scrollbar = isinstance(self.parent, Widget) and width < self.parent.size.width
        return super().get_content_height(container, viewport, width if has_scrollbar else width - 1)

    def on_click(self, event: events.Click) -> None:
        if (ply := event.style.meta.get("ply")) is not None:
            self.post_message(self.PositionChosen(ply))

    def text_for(self, width: int) -> Text:
        if (ending := self.ending) is None:
            return Text()
        stars = text_of([star_row(ending.stars, self.look)])
        reward = Text(" ").join(filter(None, [stars, Text(ending.reward, self.look.palette.accent)]))
        return paragraphs(
            [
                lines([self._headline(ending, width), Text(ending.why), reward]),
                self.buttons(self.chips, loud=1, width=width),
                lines(map(self._finding, ending.findings)),
            ]
        )

    def _headline(self, ending: Ending, width: int) -> Text:
        if ending.mood != "won":
            return Text(ending.headline, "bold")
        palette = self.look.palette
        colours = [palette.accent, palette.good, *palette.sides] * 2
        start = self._sparkles % _SPARKLES % 4
        return text_of(banner("YOU WIN", colours[start : start + 4], self.look, width))

    def _finding(self, finding: Finding) -> Text:
        palette = self.look.palette
        match finding.kind:
            case "kept":
                text = Text(f"{role_sign(Role.GOOD, self.look)} {finding.text}", palette.good)
            case "lost":
                text = Text(f"{role_sign(Role.BAD, self.look)} {finding.text}", palette.bad)
            case "mistake":
                text = Text.assemble("  ", (finding.text, "underline"))
            case "note":
                text = Text(finding.text, palette.muted)
        if finding.ply is not None:
            text.stylize(Style(meta={"ply": finding.ply}))
        return text
