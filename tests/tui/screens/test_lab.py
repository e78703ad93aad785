from tests.support.arcade import arcade
from tui.screens.game import GameScreen
from tui.screens.history import HistoryScreen
from tui.screens.lab import LabScreen


async def test_by_keyboard_two_runs_are_compared_and_a_game_is_played_on():
    async with arcade() as player:
        await player.app.push_screen(lab := LabScreen())
        await player.press("enter")
        await player.sees("Finished: 60 of 60 games")
        assert player.shows("20/20")
        await player.press("escape", "down", "right", "enter")
        await player.until(lambda: len(lab.runs) == 2 and not lab.under_way)
        await player.sees("1-3-5-7")
        assert player.shows("3-4-5")
        await player.press("down", "enter")
        assert isinstance(player.app.screen, HistoryScreen)
        await player.press("enter")
        await player.until(lambda: isinstance(player.app.screen, GameScreen))
        assert player.state.human_to_move


async def test_by_mouse_a_run_outlasts_a_replay_and_is_cancelled():
    async with arcade(ascii=True, theme="light") as player:
        await player.app.push_screen(lab := LabScreen())
        await player.click_text("Sigma")
        for name in ("best", "random", "greedy"):
            await player.click_text(f"[x] {name}")
        await player.click_text("Run")
        assert player.shows("Tick at least one strategy.") and not lab.runs
        for text in ("[ ] tree", " 100 ", "0.02 s", "Run", "   1   tree"):
            await player.click_text(text)
        assert isinstance(player.app.screen, HistoryScreen)
        played = lab.runs[0].played
        before = len(played)
        await player.click_text("esc Back")
        await player.until(lambda: len(played) > before)
        await player.click_text("Cancel")
        await player.sees("Cancelled")
        assert [game.number for game in played] == list(range(1, len(played) + 1))
        for size in ((1, 1), (120, 40)):
            await player.pilot.resize_terminal(*size)
            await player.pilot.pause()
        await player.click_text("Run")
        assert len(lab.runs) == 2
        await player.click_text("Cancel")
        await player.click_text("Back")
        assert player.app.screen is not lab
