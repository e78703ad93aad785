"""A crash is logged, and is shown only to someone who may see this machine's paths."""

import pytest

from tui.terminal.frugal_app import FrugalApp


@pytest.mark.parametrize("shown", [True, False])
async def test_a_traceback_is_printed_only_if_the_app_shows_crashes(shown, capfd, caplog):
    class Crashing(FrugalApp):
        SHOWS_CRASHES = shown

        def on_ready(self):
            raise RuntimeError("a private path")

    app = Crashing()
    await app.run_async(headless=True)
    assert app.return_code == 1
    assert "a private path" in caplog.text
    assert ("a private path" in "".join(capfd.readouterr())) == shown
