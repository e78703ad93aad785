"""The usual time controls, to choose from."""

from games.records.clock import Clock
from tui.widgets.chooser import Chooser

ABOUT_CLOCKS = "Minutes for each side, and seconds added after each move. It starts with the first move."
_CONTROLS = ("1+0", "2+1", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20")


class ClockChooser(Chooser):
    def __init__(self, clock: Clock | None = None, *, needed: bool = False) -> None:
        controls = {it: it for it in (*_CONTROLS, *[str(clock)] * bool(clock))}
        super().__init__(
            controls if needed else {"": "none"} | controls, str(clock or ""), "clock", folded=True
        )

    @property
    def clock(self) -> Clock | None:
        return Clock.of(self.value) if self.value else None
