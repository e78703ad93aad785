"""The server reads what a guest's app sends as data only, and a bad message ends that guest's visit alone."""

import asyncio
import json
import pickle
import re
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import get_args

import pytest

pytest.importorskip("termios")

from ai.core.question import Limits, Question, Want
from ai.outside.names import Outside
from ai.study.match import Match
from ai.study.tree.lines import Strategy
from ai.worker import Channel, Engine, EngineError
from ai.worker.framing import frame
from ai.worker.protocol import Answer, Cancel, End
from games.catalog import GAMES, create
from games.game import Side
from games.records.clock import Clock
from games.timeline import Timeline
from tests.support.ssh import serving_here, visiting
from tui.homework.file import examples, read_homework
from tui.homework.marks import Mark
from tui.remote import messages as said
from tui.remote.codec import BadMessageError, encode
from tui.remote.guest.transport import ServerTransport
from tui.remote.link import MOST_MESSAGE_BYTES
from tui.remote.server import child
from tui.remote.server import guest_input as accepted
from tui.remote.server.guest_input import read_message
from tui.remote.standings import Format
from tui.storage.library import GameRow, Status
from tui.table.state import Seat, TableState

NIM = Timeline.of(create("nim"), ["a-1", "b-2"]).at(1)
CLOCK = Clock.of("3+2")
TASKS = [
    accepted.Analyse(Question(NIM, Want.GLANCE, Limits(1, simulations=5), picks=("a",))),
    accepted.Calculate("x + *", {"x": "1/2"}),
    accepted.Choose(NIM, "best", seed=3),
    accepted.CountTree(NIM, 1.5),
    accepted.Import("nim\né\udc80", is_record=True, bare=create("hex")),
    accepted.JudgeValue(NIM.game, "*2", "2"),
    accepted.ListBranches(NIM, 0, 10, ("a-1",)),
    accepted.MakePuzzle("nim", "easy", 7),
    accepted.DrawPuzzle("nim", 0, 7, other_than=NIM),
    accepted.MakeExercise("who", "nim --heaps <1..3>", 7),
    accepted.MakeQuiz("nim", 0, 7),
    accepted.Pose(read_homework(examples()["nim"], "nim").exercises[0], "ann", NIM),
    accepted.Prepare(NIM),
    accepted.Prove(NIM, Limits()),
    accepted.Review(NIM, Limits(), with_lines=True),
    accepted.RoundRobin(NIM, ("easy", "best"), 100, Limits()),
    accepted.Tabulate(create("kayles"), 200),
    accepted.TraceLine(NIM, Strategy.MIRROR, Side.FIRST, Limits()),
]


def run(task, request=1):
    return said.RunTask(request, Channel.HINT, task)


MESSAGES = [
    *map(run, TASKS),
    Cancel(1),
    said.AllowHints(False),
    said.Announce("Тихо"),
    said.Ask("table", said.Wish.JOIN),
    said.BeginTournament(Format(NIM.game, CLOCK)),
    said.Crashed("Traceback"),
    said.Doing("Nim", TableState(NIM, (Seat(), Seat("best")), Side.FIRST, clock=CLOCK, ticking_since=1.5)),
    said.EndTournament(),
    said.Follow("bob"),
    said.HandIn("homework", {"question": Mark(2, solved=True)}),
    said.Offer(NIM.game, None, CLOCK, "bob"),
    said.Play("table", 0, "a-1"),
    said.Remove("bob"),
    said.Rename("bob", "Robert"),
    said.Resume("abcd"),
    said.Show(NIM),
    said.SitOut(),
    said.Unaided(True),
    said.Unsaved((GameRow(1.5, "nim", "Nim", "a - b", None, Status.WON, 3, "{}"),), "progress"),
    said.HoldTournament(True),
    said.CorrectResult(0, 1, 0, 0.5),
    said.Inspect("homework"),
    said.Award("bob", "homework", "question", 2),
    said.ToPage(said.PageAct.DOWNLOAD, "a-1", "nim.txt"),
]


def test_every_message_and_task_arrives_as_it_was_sent():
    assert {type(message) for message in MESSAGES} == set(get_args(accepted.GuestMessage))
    assert {type(task) for task in TASKS} == set(get_args(accepted.GuestTask))
    for message in MESSAGES:
        arrived = read_message(encode(message))
        assert (type(arrived), arrived) == (type(message), message)


def test_every_task_in_the_source_is_listed_unless_no_screen_sends_it():
    root = Path(__file__).parents[3]
    sources = [path.read_text() for top in ("ai", "tui") for path in (root / top).rglob("*.py")]
    classes = [text for source in sources for text in re.split(r"^class ", source, flags=re.M)[1:]]
    tasks = {re.match(r"\w+", text)[0] for text in classes if "def run(self, cache" in text}
    assert tasks - {kind.__name__ for kind in get_args(accepted.GuestTask)} == {"Task", "Relayed", "Match"}


@pytest.mark.parametrize("key", GAMES)
def test_a_whole_game_of_each_kind_is_replayed(key):
    game, rng = GAMES[key].first_preset(), Random(1)
    timeline = Timeline.of(game)
    while timeline.winner is None:
        timeline = timeline.play(game.random_move(timeline.position, rng))
    assert read_message(encode(said.Show(timeline))).timeline == timeline


def test_positions_come_from_the_rules_and_a_player_brings_no_command():
    forged = replace(NIM, positions=("anything",) * 3)
    assert read_message(encode(said.Show(forged))).timeline == NIM
    robin = accepted.RoundRobin(NIM, (Outside("x", "some-program"),), 1, Limits())
    assert [type(player) for player in read_message(encode(run(robin))).task.players] == [str]


BAD = {
    "a pickle": pickle.dumps(said.SitOut()),
    "nothing": b"",
    "deep nesting": b"[" * 100_000,
    "a message of the server's": encode(said.Notice("hello")),
    "a missing field": b'{"Resume": {}}',
    "an extra field": b'{"Resume": {"code": "a", "more": 1}}',
    "a number for text": encode(said.Resume(1)),
    "a truth value for a number": encode(Cancel(True)),
    "a huge number": encode(Cancel(10**30)),
    "an endless time": encode(run(accepted.CountTree(NIM, float("inf")))),
    "an unknown wish": encode(said.Ask("table", 99)),
    "three seats": encode(said.Doing("", TableState(NIM, (Seat(),) * 3))),
    "an unknown game": encode(said.Show(NIM)).replace(b'"nim"', b'"chess"'),
    "a bad option": encode(said.Show(NIM)).replace(b'"3,4,5"', b'"3,4,999999"'),
    "an illegal move": encode(said.Show(replace(NIM, moves=("a-9", "b-1")))),
    "a cursor past the end": encode(said.Show(replace(NIM, ply=3))),
    "another kind of game": encode(run(accepted.Tabulate(NIM.game, 10))),
    "an unlisted task": encode(run(Match(NIM, ("easy", "easy"), 1, Limits()))),
    "an import from a path": encode(run(accepted.Import("game.txt", is_record=False))),
    "many threads": encode(run(accepted.Choose(NIM, "best", threads=64))),
    "spare memory": encode(run(accepted.Prove(NIM, Limits(spare_bytes=1 << 40)))),
    "an endless round robin": encode(run(accepted.RoundRobin(NIM, ("easy", "best"), 10**9, Limits()))),
    "no clock that can be typed": encode(said.Offer(NIM.game, None, replace(CLOCK, minutes=-1))),
    "pairings of no games": encode(said.BeginTournament(Format(NIM.game, CLOCK, games=0))),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_message_is_refused(fault):
    with pytest.raises(BadMessageError):
        read_message(BAD[fault])


def with_one_value_replaced(data, stranger):
    yield stranger
    if isinstance(data, dict):
        for key, value in data.items():
            yield from (data | {key: other} for other in with_one_value_replaced(value, stranger))
    elif isinstance(data, list):
        for at, value in enumerate(data):
            yield from (
                [*data[:at], other, *data[at + 1 :]] for other in with_one_value_replaced(value, stranger)
            )


@pytest.mark.parametrize("stranger", [None, True, -1, 0.5, "x", [], [[]], {}, {"x": {}}], ids=repr)
def test_any_value_in_any_place_is_read_or_refused_and_raises_nothing_else(stranger):
    refused = 0
    for message in MESSAGES:
        for data in with_one_value_replaced(json.loads(encode(message)), stranger):
            try:
                read_message(json.dumps(data).encode())
            except BadMessageError:
                refused += 1
    assert refused > len(MESSAGES)


STAND_IN_APP = """
import json, os, sys, time
os.write(json.loads(os.environ["COMBI_TUI_GUEST"])["link"], bytes.fromhex(sys.argv[1]))
time.sleep(600)
"""


async def test_a_bad_message_ends_that_visit_and_no_other(home, monkeypatch, caplog):
    sent_by = {
        "pickler": frame(BAD["a pickle"]),
        "giant": (MOST_MESSAGE_BYTES + 1).to_bytes(4, "big"),
        "greedy": b"".join(frame(encode(run(accepted.Calculate("*"), number))) for number in range(40)),
    }
    real_command = child.app_command

    def app_command(guest, *others, **options):
        command, environment = real_command(guest, *others, **options)
        if guest.name in sent_by:
            command = [sys.executable, "-c", STAND_IN_APP, sent_by[guest.name].hex()]
        return command, environment

    monkeypatch.setattr(child, "app_command", app_command)
    async with serving_here(home) as port, visiting(port) as ann:
        for name in sent_by:
            async with visiting(port, name) as guest:
                await guest.sees("something went wrong")
            assert f"The app of '{name}' sent a bad message" in caplog.text
        await ann.sees("Heap games")
        await ann.do("s", "Preset")
        await ann.do("\r", "You are winning")


async def test_closing_a_guests_sibling_engine_cancels_only_its_own_request():
    sent = []
    transport = ServerTransport(sent.append)
    engine = Engine(transport=transport)
    sibling = engine.sibling()

    async def results(source):
        return [result async for result in source.stream(Channel.HINT, TASKS[1])]

    kept, dropped = asyncio.create_task(results(engine)), asyncio.create_task(results(sibling))
    await asyncio.sleep(0)
    await sibling.close()
    for request in (0, 1):
        transport.receive(Answer(request, pickle.dumps("result")))
        transport.receive(End(request))
    assert (await kept, await dropped, sent[2:]) == (["result"], [], [Cancel(1)])


async def test_too_large_a_paste_is_refused_by_the_guests_own_app():
    sent = []
    task = accepted.Import("x" * MOST_MESSAGE_BYTES, is_record=True)
    with pytest.raises(EngineError, match="too large"):
        await anext(Engine(transport=ServerTransport(sent.append)).stream(Channel.BACKGROUND, task))
    assert not sent
