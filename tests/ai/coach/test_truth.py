"""Whatever the coach says is true: of every position of some small games, and of every move in them."""

import re
from functools import reduce
from itertools import islice
from operator import xor

import pytest

from ai.analyse import SearchCache
from ai.analysis import Analysis, Outcome
from ai.coach import coach_for, comment_on
from ai.engines.registry import generic_search
from games.catalog import create
from games.timeline import Timeline
from tests.ai.claims import Claims
from tests.ai.coach.facts import Facts, are_twins
from tests.ai.coach.summaries import Summaries
from tests.ai.oracle import Oracle, ask
from tests.ai.test_reasons import SMALL, close_fight, positions

MORE = [
    ("subtraction", {"heaps": "17"}, 99),
    ("domineering", {"size": "4x4"}, 99),
    ("clobber", {"board": "xxo.oox/......./xo.xoxo"}, 99),
    ("hackenbush", {"trees": "bbr,rb,rb,gg"}, 99),
    ("tactix", {"size": "4x3", "max_take": 2}, 99),
    ("tactix", {"size": "3x3", "gaps": True}, 99),
]
JARGON = re.compile(r"[{}|^*]|\b(xor|mex|grundy|nimber|confused|temperature|tame|wild|template)\b", re.I)
PIECES = ("piece", "pair", "more-pairs", "room")


def check_move(oracle, timeline, analysis, move):
    coach = coach_for(timeline, analysis)
    facts = Facts(oracle, timeline, move)
    for reason in coach.comment(move):
        if reason.kind in PIECES:
            Claims(oracle, timeline.play(move), analysis).check(reason)
        else:
            facts.check(reason)
    if oracle is not None:
        outcome = oracle.verdicts(timeline.position)[move]
        for idea in coach.ideas(move):
            assert not idea.theme.wins or outcome is Outcome.WIN, (idea, timeline.played, move)
            assert not idea.theme.loses or outcome is Outcome.LOSS, (idea, timeline.played, move)


@pytest.mark.parametrize(("key", "options", "room"), SMALL + MORE, ids=str)
def test_the_summary_and_the_words_on_every_move_are_true(key, options, room):
    game, kept = create(key, **options), SearchCache()
    oracle = Oracle(game)
    for timeline in positions(game, room, range(4, 7)):
        analysis = ask(timeline, cache=kept)
        Summaries(oracle, timeline, analysis).check(analysis.summary)
        assert len(analysis.summary.split()) <= 25 and not JARGON.search(analysis.summary)
        assert bool(analysis.why) == (analysis.outcome is not Outcome.LOSS)
        if analysis.nudge.kind in ("hold-out", "win-nearby", "best-button"):
            Summaries(oracle, timeline, analysis).check(analysis.nudge)
        for move in {analysis.best, *islice(game.moves(timeline.position), 25)}:
            check_move(oracle, timeline, analysis, move)


@pytest.mark.parametrize(
    ("key", "size"), [("hex", 7), ("y", 8), ("havannah", 4), ("pex", 4), ("atoll", 7), ("nex", 5)]
)
def test_what_a_stone_is_said_to_do_on_a_larger_board_it_does(key, size):
    game, kinds = create(key, size=size), set()
    for seed in range(4):
        earlier = None
        for timeline in close_fight(game, seed):
            Summaries(None, timeline, Analysis()).check(coach_for(timeline, Analysis()).summary())
            if earlier is not None:
                check_move(None, earlier, Analysis(), timeline.played[-1])
                kinds |= {reason.kind for reason in comment_on(earlier, timeline.played[-1])}
            earlier = timeline
    assert {"joins", "cuts"} <= kinds


def _scores_balance(heaps):
    return reduce(xor, (size // 2 - 1 for size in heaps)) == 0


def _odd(heaps):
    return [size for size in heaps if size % 2]


def _even(heaps):
    return [size for size in heaps if size % 2 == 0]


RULES = {
    "twins": lambda heaps, blanks: are_twins(heaps),
    "twin-parts": lambda heaps, blanks: are_twins(heaps),
    "odd-singles": lambda heaps, blanks: max(heaps) == 1 and sum(heaps) % 2,
    "balances": lambda heaps, blanks: reduce(xor, heaps) == 0,
    "keeps-step": lambda heaps, blanks: heaps[0] and (heaps[0] - blanks["losing"][0]) % blanks["period"] == 0,
    "to-losing-size": lambda heaps, blanks: max(heaps) in blanks["sizes"],
    "leaves-both-even": lambda heaps, blanks: len(heaps) % 2 == sum(heaps) % 2 == 0,
    "leaves-even-heaps": lambda heaps, blanks: len(heaps) % 2 and not _odd(heaps) and _scores_balance(heaps),
    "leaves-odd-pair": lambda heaps, blanks: (
        (len(_odd(heaps)), len(heaps) % 2) == (2, 0) and _scores_balance([sum(_odd(heaps)), *_even(heaps)])
    ),
    "leaves-many-odd": lambda heaps, blanks: len(heaps) % 2 == 0 and len(_odd(heaps)) == blanks["odd"],
    "leaves-equal-arms": lambda heaps, blanks: Facts.has_equal_arms(heaps),
    "leaves-step": lambda heaps, blanks: Facts.has_step(heaps),
}
"""For each nudge that states a rule: whether some heaps are what it says to leave."""


@pytest.mark.parametrize(
    ("key", "options"),
    [(key, options) for key, options, _ in SMALL + MORE if hasattr(create(key, **options).start(), "heaps")],
    ids=str,
)
def test_a_move_that_follows_a_stated_rule_wins(key, options):
    game, kept = create(key, **options), SearchCache()
    oracle = Oracle(game)
    for timeline in positions(game, 99):
        nudge = ask(timeline, cache=kept).nudge
        if rule := RULES.get(nudge.kind):
            verdicts = oracle.verdicts(timeline.position)
            obeying = [
                move for move in verdicts if rule(timeline.play(move).position.heaps or (0,), nudge.blanks)
            ]
            assert {verdicts[move] for move in obeying} == {Outcome.WIN}, (nudge, timeline.played)


def test_a_game_with_no_coach_of_its_own_is_explained_by_its_values(examples):
    timeline = Timeline.of(create("cram", size="3x2"))
    analysis = ask(timeline, method=generic_search())
    oracle = Oracle(timeline.game)
    Summaries(oracle, timeline, analysis).check(analysis.summary)
    check_move(oracle, timeline, analysis, analysis.best)
    assert (analysis.summary.kind, analysis.why[-1].kind) == ("like-a-heap", "leaves-level")


def test_last_turns_template_in_a_far_corner_is_not_named_again():
    game = create("hex")
    kinds = [
        {reason.kind for reason in ask(Timeline.of(game, moves.split()), seconds=0.05).reasons}
        for moves in ("c3 f6", "c3 f6 f7 g6")
    ]
    assert "ziggurat" in kinds[0] and "ziggurat" not in kinds[1]
