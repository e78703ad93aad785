import json
from functools import cache
from random import Random

import pytest

from ai.analyse import Limits, SearchCache
from ai.analysis import Analysis, Rating
from ai.core.question import Want
from ai.study.review import Review, judge
from games.catalog import create
from games.records import Record, write_record
from games.timeline import Timeline
from tui.cli import main

SOLVED = [
    create("nim", heaps="2,3,4"),
    create("nim", heaps="1,3,3", misere=True),
    create("coins"),
    create("sigma", heaps="3,3,3"),
    create("tactix", size="4x3"),
    create("clobber", size=3),
    create("hex", size=3, swap=True),
]


@pytest.mark.parametrize("game", SOLVED, ids=lambda game: game.name)
def test_review_finds_exactly_the_mistakes_that_brute_force_finds(game, tmp_path, capsys):
    @cache
    def mover_wins(position):
        if (result := game.winner(position)) is not None:
            return result.side is position.to_move
        return any(not mover_wins(game.play(position, move)) for move in game.moves(position))

    rng = Random(1)
    for _ in range(5):
        timeline = Timeline.of(game)
        while timeline.winner is None:
            timeline = timeline.play(game.random_move(timeline.position, rng))
        (tmp_path / "game.json").write_text(write_record(Record(timeline), "json"))
        assert main(["review", str(tmp_path / "game.json"), "--json", "--time", "30"]) == 0
        moves = json.loads(capsys.readouterr().out)["moves"]
        assert [move["move"] for move in moves] == list(timeline.moves)
        for move in moves:
            before, after = timeline.positions[move["ply"] - 1 : move["ply"] + 1]
            assert (move["mistake"], move["proved"]) == (mover_wins(before) and mover_wins(after), True)
            assert not move["mistake"] or not mover_wins(game.play(before, move["better"]))


def test_a_mistake_is_printed_with_the_table_that_its_reason_speaks_of(tmp_path, capsys):
    (tmp_path / "game.txt").write_text("nim --heaps 3,5,7\na-3")
    assert main(["review", str(tmp_path / "game.txt")]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "a-3 threw away a win" in printed and "XOR 0 0 1 = 1 The 1s column" in printed


@pytest.mark.parametrize(("reply_chance", "mistake"), [(0.7, True), (0.4, False)])
def test_a_verdict_from_estimates_is_never_called_proved(reply_chance, mistake):
    timeline = Timeline.of(create("hex"), ["a1"])
    analyses = {
        0: Analysis(chance=0.7, ratings=(Rating("f6", chance=0.7), Rating("a1", chance=1 - reply_chance))),
        1: Analysis(chance=reply_chance),
    }
    judgement = judge(timeline, analyses, 1)
    assert (judgement.mistake, judgement.proved) == (mistake, False)


def test_a_review_keeps_two_ratings_of_each_position_however_many_moves_it_has():
    timeline = Timeline.of(create("nim", heaps=[255] * 26), ["a-1", "b-1", "c-2", "d-1"])
    analyses = dict(filter(None, Review(timeline, Limits(1)).run(SearchCache())))
    assert max(len(analysis.ratings) for analysis in analyses.values()) <= 2
    assert [judge(timeline, analyses, ply).mistake for ply in range(1, 5)] == [False, False, False, True]


def reviewed(timeline, seconds, want=Want.REVIEW):
    analyses = dict(filter(None, Review(timeline, Limits(seconds, seed=1), want).run(SearchCache())))
    return [judge(timeline, analyses, ply) for ply in range(1, len(timeline.positions))]


def test_nothing_is_accused_where_nothing_is_known():
    timeline = Timeline.of(create("tactix", size=7), ["d4", "c3", "a4-c4", "a5", "e6", "b7"])
    assert not any(judgement.mistake for judgement in reviewed(timeline, 1))


def test_two_estimates_that_disagree_accuse_nobody():
    timeline = Timeline.of(create("hex"), ["c3"])
    analyses = {0: Analysis(chance=0.8, ratings=(Rating("f6"), Rating("c3"))), 1: Analysis(chance=0.8)}
    assert not judge(timeline, analyses, 1).mistake


def test_a_proof_is_carried_back_through_the_move_that_was_played():
    timeline = Timeline.of(create("nim", heaps="2,1"), ["a-2", "b-1"])
    assert [(it.mistake, it.proved) for it in reviewed(timeline, 0)] == [(False, False), (False, True)]
