"""The main screens, cell for cell. To renew the pictures, run this file with `-n0 --snapshot-update`."""

import time

import pytest

from tests.support.arcade import arcade
from tests.support.snapshots import Picture, picture_of, show_difference
from tests.support.tables import table

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}
_SECONDS_AT_REST = 0.4


def nim(moves=""):
    return table("nim", second="best", heaps="3,4,5", moves=moves)


# For each screen: the table to start at, the keys to press, and words that show that it is ready.
SCREENS = {
    "menu": (None, "", "Heap games"),
    "setup": (None, "s", "force a win"),
    "learn": (None, "l", "Learn"),
    "settings": (None, ",", "Theme"),
    "rules": (nim, "?", "How to play"),
    "nim": (nim, "", "XOR"),
    "nim-help": (nim, "hh", "Take 2"),
    "sigma": (lambda: table("sigma", heaps="8,6,4,3"), "", "proved"),
    "hex": (lambda: table("hex", size=5, moves="c3 b4 d1"), "", "proved"),
    "domineering": (lambda: table("domineering", board="ooo/ooo/oo."), "", "proved"),
    "pex": (lambda: table("pex", size=3, moves="b2y a2g"), "", "proved"),
    "ending": (lambda: table("nim", heaps="1,2", moves="b-1 a-1 b-1"), "", "kept the win"),
    "history": (lambda: nim("a-2 b-1"), "m", "The review found"),
    "analysis": (lambda: nim("a-2 b-1"), "f", "Analysis of"),
}


async def picture_at_rest(me):
    """Wait until the engine has nothing more to add."""
    strips, since = None, 0.0

    def has_come_to_rest():
        nonlocal strips, since
        if strips != (now := me.app.screen._compositor.render_strips()):
            strips, since = now, time.monotonic()
        return time.monotonic() - since > _SECONDS_AT_REST

    await me.until(has_come_to_rest)
    return picture_of(me.app)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    start, keys, ready = SCREENS[name]
    async with arcade(start and start(), size=SIZES[size]) as me:
        if start:
            await me.until(lambda: me.state.result or me.app.screen.view.hint.analysis)
        await me.press(*keys)
        await me.sees(ready)
        picture = await picture_at_rest(me)
        # The other tests read the screen by a quicker way, which must agree with Textual's own.
        assert me.lines == [strip.text for strip in me.app.screen._compositor.render_strips()]
    expected = snapshot.use_extension(Picture)
    if picture != expected:
        page = show_difference(f"{name}-{size}", expected.executions[0].recalled_data, picture)
        pytest.fail(f"The screen has changed. {page} shows how.", pytrace=False)
