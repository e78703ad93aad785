"""An app that sends the terminal only what has changed, and logs its crashes."""

import logging
import os
import traceback

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual.geometry import Size
from textual.screen import Screen

from tui.terminal.copying import CopyingApp
from tui.terminal.repaint import Repainter
from tui.terminal.typeahead import TypeaheadApp


class _Trimmed(CompositorUpdate):
    """One of Textual's frames, cut down to the cells that have changed."""

    def __init__(self, update: CompositorUpdate, repainter: Repainter) -> None:
        self.update = update
        self.repainter = repainter

    def render_segments(self, console: Console) -> str:
        return self.repainter.changes(self.update.render_segments(console))


class FrugalApp(TypeaheadApp, CopyingApp, inherit_bindings=False):
    """The base of the arcade's app: small repaints, keys in order, and crashes in the log."""

    SHOWS_CRASHES = True
    """Whether a traceback is printed on the terminal. A guest must not see the host's paths."""
    IS_REMOTE = "SSH_CONNECTION" in os.environ

    def __init__(self) -> None:
        super().__init__()
        self.error_console.quiet = not self.SHOWS_CRASHES
        self._repainter = Repainter(remote=self.IS_REMOTE)
        self._painted: tuple[Screen[object], Size] | None = None

    def start_in_theme(self, name: str) -> None:
        """Set the theme before the app runs, so that its first frame has those colours."""
        self.theme = name
        self.stylesheet.set_variables(self.get_css_variables())

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self._paint_afresh())

    def _paint_afresh(self) -> None:
        self.on_resize()
        self.refresh(layout=True)

    def on_resize(self) -> None:
        self._repainter.forget()
        self._painted = None

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if self.shows_text:
            renderable = None
        if isinstance(renderable, CompositorUpdate):
            is_whole = not (isinstance(renderable, ChopsUpdate) or self._batch_count)
            # After a start or a resize nothing is remembered, so any frame begins the screen afresh.
            is_first = self._painted is None and not self._batch_count
            if is_first or (is_whole and self._painted != (screen, screen.outer_size)):
                # A new screen is written whole, which mends whatever another program has drawn meanwhile.
                self._repainter.forget()
                self._painted = screen, screen.outer_size
            renderable = _Trimmed(renderable, self._repainter)
        elif renderable is not None:
            self._repainter.forget()
        super()._display(screen, renderable)

    def crashed(self, report: str) -> None:
        """Do nothing. A subclass may pass on the traceback with which the app is about to end."""

    def _handle_exception(self, error: Exception) -> None:
        logging.getLogger("combi-tui").error("The app crashed.", exc_info=error)
        self.crashed("".join(traceback.format_exception(error)))
        super()._handle_exception(error)
