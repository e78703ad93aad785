"""An app that outlives an error in a plug-in."""

from textual.message import Message
from textual.worker import WorkerFailed

from games.errors import PluginError
from tui.terminal.frugal_app import FrugalApp


class RecoveringApp(FrugalApp, inherit_bindings=False):
    """Leaves the screen on which a plug-in has failed, where any other error would end the app."""

    def _handle_exception(self, error: Exception) -> None:
        cause = error.error if isinstance(error, WorkerFailed) else error
        if isinstance(cause, PluginError):
            self.call_later(self._leave_plugin, cause)
        else:
            super()._handle_exception(error)

    async def _dispatch_message(self, message: Message) -> None:
        """Keep the app's own loop going, in which the actions of keys are run."""
        try:
            await super()._dispatch_message(message)
        except PluginError as error:
            self._handle_exception(error)

    async def _leave_plugin(self, error: PluginError) -> None:
        """Go back to the menu from the screen on which a plug-in has failed. Games are saved at each move."""
        while len(self.screen_stack) > 1 and self.screen_stack[-1].is_attached:
            await self.pop_screen()
        self.clear_notifications()
        self.notify(f"A plug-in has failed. {error}", severity="error", timeout=30, markup=False)
