import asyncio
import os
import pickle
import signal
import sys

import pytest

from ai.analysis import Stage
from ai.core.question import Question
from ai.worker import Analyse, Channel, Choose, Engine, EngineError
from ai.worker.framing import frame
from ai.worker.launch import launch
from ai.worker.protocol import Cancel, Start
from ai.worker.scheduler import Scheduler
from games.catalog import create
from games.timeline import Timeline
from tests.ai.worker.toy_tasks import AwaitCompiler, Count, Die, Fail, Linger

NIM = Timeline.of(create("nim"))


@pytest.fixture
async def engine():
    engine = Engine()
    yield engine
    await engine.close()


async def collect(stream):
    async with asyncio.timeout(60):
        return [result async for result in stream]


def order_of_answers(jobs, slices):
    sent = []
    scheduler = Scheduler(sent.append)
    for number, (channel, task) in enumerate(jobs):
        scheduler.receive(Start(number, channel, pickle.dumps(task)))
    for _ in range(slices):
        scheduler.run_slice()
    return [message.request for message in sent]


def test_new_jobs_get_a_slice_and_then_the_most_urgent_take_turns():
    jobs = [(Channel.BACKGROUND, Count()), (Channel.HINT, Count()), (Channel.HINT, Count())]
    assert order_of_answers(jobs, slices=7) == [1, 2, 0, 1, 2, 1, 2]


def test_a_job_that_waits_for_the_compiler_lets_others_run():
    assert len(order_of_answers([(Channel.MOVE, AwaitCompiler()), (Channel.HINT, Count())], slices=20)) > 5


def test_a_cancelled_job_leaves_the_scheduler_idle():
    scheduler = Scheduler(print)
    scheduler.receive(Start(0, Channel.MOVE, pickle.dumps(Count())))
    scheduler.receive(Cancel(0))
    assert scheduler.patience is None


async def test_the_engine_starts_lazily_and_answers(engine):
    assert engine.pid is None
    [decision] = await collect(engine.stream(Channel.MOVE, Choose(NIM, "best")))
    *_, analysis = await collect(engine.stream(Channel.HINT, Analyse(Question(NIM))))
    assert (decision.move, analysis.best) == ("a-2", "a-2")


async def test_a_closed_form_is_answered_while_numba_loads(engine):
    table = engine.stream(Channel.MOVE, Analyse(Question(Timeline.of(create("tactix")))))
    assert (await anext(table)).stage is Stage.PREPARING
    assert await collect(engine.stream(Channel.HINT, Analyse(Question(NIM))))
    assert (await collect(table))[-1].outcome == "loss"


async def test_a_newer_request_ends_the_older_and_drops_its_answers(engine):
    older = engine.stream(Channel.HINT, Count())
    assert await anext(older) == 0
    assert await collect(engine.stream(Channel.HINT, Count(3))) == [0, 1, 2]
    assert await collect(older) == []


async def test_leaving_the_loop_or_cancelling_frees_the_engine(engine):
    async for _ in engine.stream(Channel.MOVE, Linger()):
        break
    stream = engine.stream(Channel.HINT, Linger())
    await anext(stream)
    waiting = asyncio.create_task(collect(stream))
    await asyncio.sleep(0)
    waiting.cancel()
    # Either job would starve this one, had it been left running.
    assert await collect(engine.stream(Channel.BACKGROUND, Count(3))) == [0, 1, 2]


async def test_a_dead_engine_is_restarted_and_asked_again(engine):
    stream = engine.stream(Channel.MOVE, Linger())
    first = await anext(stream)
    os.kill(first, signal.SIGTERM)
    assert await anext(stream) != first


@pytest.mark.parametrize(("task", "cause"), [(Die(), "keeps stopping"), (Fail(), "no good")])
async def test_a_bad_task_raises_and_the_engine_goes_on(engine, task, cause):
    with pytest.raises(EngineError, match=cause):
        await collect(engine.stream(Channel.MOVE, task))
    assert await collect(engine.stream(Channel.MOVE, Count(1))) == [0]


async def test_an_engine_that_cannot_start_raises(engine, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    await engine.start()
    with pytest.raises(EngineError, match="cannot run"):
        await collect(engine.stream(Channel.MOVE, Count(1)))


async def test_closing_ends_the_process_and_its_streams(engine):
    stream = engine.stream(Channel.MOVE, Count())
    await anext(stream)
    await engine.close()
    assert engine.pid is None
    assert await collect(stream) == await collect(engine.stream(Channel.MOVE, Count())) == []


async def test_closing_during_the_start_leaves_no_process(engine):
    starting = asyncio.create_task(engine.start())
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    await engine.close()
    await starting
    assert engine.pid is None


async def test_a_busy_process_exits_when_its_input_closes():
    process = await launch()
    process.stdin.write(frame(pickle.dumps(Start(0, Channel.MOVE, pickle.dumps(Linger())))))
    assert await process.stdout.read(1)
    process.stdin.close()
    assert await asyncio.wait_for(process.wait(), 60) == 0


async def test_the_working_folder_is_never_imported(engine, monkeypatch, tmp_path):
    (tmp_path / "ai.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    assert await collect(engine.stream(Channel.MOVE, Count(1))) == [0]
