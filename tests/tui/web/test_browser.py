"""The arcade in a real browser, by touch and by mouse."""

import pytest

pytest.importorskip("termios")

from tests.support.ssh import serving
from tests.support.web import LACKS_BROWSER, browsing

pytestmark = pytest.mark.skipif(LACKS_BROWSER, reason="Chromium is not installed.")
WEB = ("--web", "--web-port", "0")
MENU = "Heap games"


async def swipe_up(tab):
    touch = await tab.page.context.new_cdp_session(tab.page)
    moves = [("touchMove", [{"x": 300, "y": y}]) for y in range(260, 20, -40)]
    for kind, points in [("touchStart", [{"x": 300, "y": 280}]), *moves, ("touchEnd", [])]:
        await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


async def test_on_a_phone_a_tap_previews_a_swipe_scrolls_and_the_keyboard_comes_only_for_typing():
    async with serving(*WEB) as server, browsing(390, 720, touch=True) as tab:
        await tab.sign_in(server.address, name="Ann")
        await tab.tap("start here")
        await tab.tap("c 5", 8)
        await tab.sees("Tap again to play.")
        await tab.tap("b 4", 8)
        await tab.sees("heap b")
        assert "took" not in tab.text
        assert await tab.page.locator("#typing").is_hidden()
        assert await tab.page.locator(".xterm textarea").get_attribute("inputmode") == "none"
        await tab.tap("b 4", 8)
        await tab.sees("b 0")

        await tab.page.set_viewport_size({"width": 780, "height": 340})
        await tab.until(lambda: tab.screen.columns > 100 and "Back" in tab.row(tab.screen.lines - 1))
        await tab.tap("Back")
        await tab.sees(MENU)
        await tab.settle()
        assert not tab.shows("Havannah")
        await swipe_up(tab)
        await tab.sees("Havannah")

        await tab.tap("Calculator")
        await tab.page.tap("#typing input")
        bar, screen = [await tab.page.locator(it).bounding_box() for it in ("#typing", ".xterm-screen")]
        assert bar["y"] + bar["height"] <= screen["y"]
        assert screen["y"] + screen["height"] <= 340
        await tab.page.locator("#typing input").press_sequentially("1/2+1/3")
        await tab.page.fill("#typing input", "1/2+1/4")
        await tab.page.tap("#typing button")
        await tab.sees("= 3/4")
        assert all(url.startswith((server.address, "data:")) for url in tab.requests)


async def test_with_a_mouse_one_click_moves_and_a_game_is_copied_downloaded_and_found_after_a_restart():
    async with browsing(1366, 660) as tab:
        async with serving(*WEB) as server:
            await tab.sign_in(server.address, name="Bob")
            await tab.page.mouse.click(*await tab.pixel_of("start here"))
            await tab.page.mouse.click(*await tab.pixel_of("c 5   ", 12))
            await tab.sees("took 5 from c")
            await tab.page.keyboard.press("v")
            await tab.sees("Download")
            await tab.page.keyboard.press("y")
            await tab.sees("It is copied.")
            assert "c-5" in await tab.page.evaluate("navigator.clipboard.readText()")
            async with tab.page.expect_download() as waiting:
                await tab.page.mouse.click(*await tab.pixel_of("Download"))
            download = await waiting.value
            assert download.suggested_filename == "nim.json" and "c-5" in (await download.path()).read_text()
            assert await tab.page.evaluate("document.cookie") == ""
        await tab.page.get_by_text("The host is closing the arcade.").wait_for()
        async with serving("--web", "--web-port", server.address.split(":")[-1].strip("/")):
            await tab.sees("level 1 of 5")
            await tab.sees("c 0")
            await tab.page.keyboard.press("q")
            await tab.page.click("text=Sign out")
            await tab.page.get_by_text("Your name").wait_for()
