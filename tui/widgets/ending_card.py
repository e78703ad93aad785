"""The card beside the final board: who won and why, and where to go next."""

from rich.text import Text
from textual.geometry import Size
from textual.reactive import reactive

from tui.drawing.banner import banner, star_row
from tui.drawing.canvas import text_of
from tui.storage.settings import Settings
from tui.table.ending import Ending
from tui.widgets.bars import Chip, Clickable

_SPARKLES, _SPARKLE_SECONDS = 7, 0.12


class EndingCard(Clickable):
    DEFAULT_CSS = "EndingCard { height: auto; display: none; }"

    ending: reactive[Ending | None] = reactive(None, layout=True)
    chips: reactive[tuple[Chip, ...]] = reactive((), layout=True)
    _turns: reactive[int] = reactive(0)

    def watch_ending(self, before: Ending | None, ending: Ending | None) -> None:
        self.display = ending is not None
        settings: Settings = getattr(self.app, "settings")  # noqa: B009
        if settings.motion and ending is not None and ending.mood == "won" and before is None:
            self.set_interval(_SPARKLE_SECONDS, self._sparkle, repeat=_SPARKLES - 1)

    def _sparkle(self) -> None:
        self._turns += 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # Asking for its own size here would have the screen laid out a second time.
        return len(self._text(width).wrap(self.app.console, max(width, 1)))

    def render(self) -> Text:
        width = max(self.size.width, 1)
        return Text("\n").join(self._text(width).wrap(self.app.console, width))

    def _text(self, width: int) -> Text:
        if (ending := self.ending) is None:
            return Text()
        look, palette = self.look, self.look.palette
        heading = Text(ending.headline, "bold")
        if ending.mood == "won":
            colours = [palette.accent, palette.good, *palette.sides] * 2
            start = self._turns % _SPARKLES % 4
            heading = text_of(banner("YOU WIN", colours[start : start + 4], look, width))
        reward = Text(" ").join(
            filter(None, [text_of([star_row(ending.stars, look)]), Text(ending.reward, palette.accent)])
        )
        parts = [
            heading,
            reward,
            Text(ending.why),
            self.buttons(self.chips, loud=1, width=width),
            Text(ending.turning_point),
        ]
        return Text("\n\n").join(filter(None, parts))
