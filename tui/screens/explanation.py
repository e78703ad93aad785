"""The hint panel at full width."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from tui.screens.page import Page
from tui.table.hint import Hint
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.hint_panel import HintPanel


class ExplanationScreen(Page[None]):
    DEFAULT_CSS = """
    ExplanationScreen {
        VerticalScroll { align-horizontal: center; }
        VerticalScroll > * { width: 100%; max-width: 100; }
        HintPanel { padding: 1 2; }
    }
    """
    IS_ANALYSIS = True
    BINDINGS = [
        Binding("h", "forward('hint')", "hint", tooltip="Get help in steps: a nudge, the move, the line"),
        Binding("e", "back", show=False),
    ]

    def __init__(self, source: Page[Any]) -> None:
        """Follow the `hint` reactive of another screen."""
        super().__init__()
        self._source = source
        self._panel = HintPanel()

    def compose(self) -> ComposeResult:
        yield TitleBar("Who wins, and why")
        yield VerticalScroll(self._panel)
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self._source, "hint", self._show)

    def _show(self, hint: Hint | None) -> None:
        self._panel.hint = hint and replace(hint, working="fixed", explains_terms=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "forward":
            return True
        forwarded = str(parameters[0])
        return forwarded in self._source.HINT_ACTIONS and bool(self._source.check_action("do", (forwarded,)))

    async def action_forward(self, action: str) -> None:
        await self.app.run_action(f"do('{action}')", self._source)
