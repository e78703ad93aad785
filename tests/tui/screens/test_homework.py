"""Doing and collecting homework on the real screens."""

from tests.support.arcade import arcade
from tui.homework.file import load_homework, read_homework
from tui.homework.marks import Mark, Workbook

HOMEWORK = read_homework(
    """
    title = "[b]Week 1"
    question = [
        {kind = "who-wins", game = "nim --heaps 2,2", text = "[red]Look[/]"},
        {kind = "find-move", game = "nim", help = false},
        {kind = "value", game = "nim"},
        {kind = "win", game = "nim --heaps 1,2,2"},
        {kind = "find-move", game = "nim --heaps 10..99,100..200"},
    ]
    """,
    "week1.toml",
)


def marks(me):
    book = Workbook(HOMEWORK, me.app.home.progress)
    return [book.mark(it) for it in HOMEWORK.exercises]


async def test_every_kind_is_marked_and_a_student_can_stop_and_come_back():
    async with arcade(HOMEWORK) as me:
        await me.sees("[b]Week 1")
        await me.press("enter")
        await me.sees("[red]Look[/]")
        await me.click_text("The one to move")
        await me.sees("The player to move loses.")
        await me.press("enter")
        await me.sees("There is no help here.")
        await me.press("w", "h", "e", "d", "f", "m")
        assert "Find a winning move." in me.text and "XOR" not in me.text
        await me.type_move("a-1")
        await me.sees("a-1 does not win")
        await me.type_move("a-2")
        await me.press("enter")
        await me.sees("(3 of 5)")
        await me.press("w")
        await me.sees("XOR")
        for answer, verdict in (("((", "olumn"), ("*", "not the value"), ("2", "Yes, that is")):
            await me.type_move(answer)
            await me.sees(verdict)
        await me.press("enter")
        await me.sees("(4 of 5)")
        await me.type_move("b-2")
        await me.my_turn()
        await me.press("n")
        await me.type_move("a-1")
        await me.my_turn()
        played = me.state.timeline.played
        await me.press("escape", "down", "enter")
        await me.sees("(5 of 5)")
        mine = me.state.timeline
    async with arcade(HOMEWORK) as me:
        await me.sees("2 of 5 solved")
        await me.press("enter")
        await me.sees("(4 of 5)")
        assert me.state.timeline.played == played
        while me.state.result is None:
            _, b, c = me.state.timeline.position.heaps
            await me.type_move(f"b-{b - c}" if b > c else f"c-{c - b}")
            await me.my_turn()
        await me.press("enter")
        await me.sees("(5 of 5)")
        assert me.state.timeline == mine
        assert marks(me) == [
            Mark(1, failed=True),
            Mark(1, 0, True),
            Mark(1, 1, True),
            Mark(1, 0, True),
            Mark(),
        ]


async def test_a_position_from_the_editor_is_proved_before_it_joins_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with arcade() as me:
        await me.press("s", "f2", "H")
        await me.sees("It is proved")
        await me.press("down", *"Look", "enter")
        await me.sees("question 1 of homework.toml")
    [question] = load_homework("homework.toml").exercises
    assert (question.kind, question.text) == ("who-wins", "Look")
