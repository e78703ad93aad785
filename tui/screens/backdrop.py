"""What lies under a game that the command line starts, so that the launch need not wait for the menu."""

from tui.screens.page import Page


class Backdrop(Page[None], inherit_bindings=False):
    _covered = False

    def on_screen_suspend(self) -> None:
        self._covered = True

    def on_screen_resume(self) -> None:
        if self._covered and self.is_active:
            self.app.switch_mode("menu")
