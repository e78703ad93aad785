"""The usual time controls, to choose from."""

from games.records.clock import Clock
from tui.widgets.chooser import Chooser

ABOUT_CLOCKS = "Minutes for each side, and seconds added after each move. It starts with the first move."
_CONTROLS = ("1+0", "2+1", "3+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+20")


class ClockChooser(Chooser):
    """A choice among the usual controls and the given one. Unless one is `needed`, there may be none."""

    def __init__(self, clock: Clock | None = None, *, needed: bool = False) -> None:
        choices = {} if needed else {"": "none"}
        choices |= {control: control for control in _CONTROLS}
        current = "" if clock is None else str(clock)
        if current:
            choices[current] = current
        super().__init__(choices, current, "clock", folded=True)

    @property
    def clock(self) -> Clock | None:
        return Clock.of(self.value) if self.value else None
