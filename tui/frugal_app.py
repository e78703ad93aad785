"""An app that sends the terminal only what has changed."""

from dataclasses import dataclass

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.app import App
from textual.screen import Screen

from tui.repaint import Repainter


@dataclass
class _Trimmed(CompositorUpdate):
    update: CompositorUpdate
    repainter: Repainter

    def render_segments(self, console: Console) -> str:
        # A whole frame is written whole, which also mends a screen that something else has drawn on.
        if not isinstance(self.update, ChopsUpdate):
            self.repainter.forget()
        return self.repainter.changes(self.update.render_segments(console))


class FrugalApp(App[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._repainter = Repainter()

    def on_resize(self) -> None:
        self._repainter.forget()

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, CompositorUpdate):
            renderable = _Trimmed(renderable, self._repainter)
        elif renderable is not None:
            self._repainter.forget()
        super()._display(screen, renderable)
