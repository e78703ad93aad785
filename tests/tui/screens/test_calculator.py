import io
import json

from ai.theory.days import born_by
from tests.support.arcade import arcade
from tests.support.processes import is_running
from tui.cli import main

IN_ASCII = str.maketrans({"↑": "^", "↓": "v", "±": "+-"})


async def test_typing_history_examples_and_errors():
    async with arcade() as me:
        await me.click_text("Calculator")
        await me.sees("nim(3,4,5)")
        await me.press(*"^+*", "enter")
        await me.sees("= ↑*")
        await me.sees("Whoever moves first wins.")
        await me.press(*"1+1/3", "enter")
        await me.sees("Column 3")
        assert [line.strip() for line in me.lines if line.startswith("   ^")] == ["^"]
        await me.press("up", "enter")
        await me.sees("= ↑*")
        await me.click_text("clobber(xxo) + nim(1)")
        await me.sees("↑*  ||  0")


async def test_the_games_of_day_two_fit_the_smallest_screen():
    async with arcade() as me:
        await me.press("equals_sign", "f8")
        await me.sees("22 values")
        assert {repr(value) for value in born_by(2)} <= set(me.text.translate(IN_ASCII).split())


async def test_a_long_calculation_can_be_cancelled():
    async with arcade() as me:
        await me.press("equals_sign")
        me.app.screen.query_one("Input").value = "{*1500|0} + {0|*1400}"
        await me.press("enter")
        await me.until(lambda: me.app.screen._engine.pid)
        engine = me.app.screen._engine.pid
        await me.press("escape")
        await me.sees("Cancelled.")
        await me.until(lambda: not is_running(engine))
        await me.press("1", "enter")
        await me.sees("= 1")


def test_the_command_takes_a_leading_minus(capsys):
    assert main(["calc", "-3/4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["temperature"] == "-1/4"
    assert main(["calc", "-^"]) == 0
    assert "Right wins, whoever moves first." in capsys.readouterr().out
    assert main(["calc", "1/3"]) == 2


def test_a_batch_goes_on_after_a_bad_line(capsys, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbf^ ? 0\r\non\n\xff\nborn_by(1)"))
    )
    assert main(["calc", "--batch"]) == 0
    answers = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [sorted(answer) for answer in answers] == [["relation"], ["error"], ["error"], ["count", "games"]]
