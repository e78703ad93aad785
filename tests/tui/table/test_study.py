import pytest

from ai.analyse import Limits, SearchCache
from ai.study.annotate import with_review
from ai.study.review import Review
from games.catalog import GAMES, create
from games.game import Side
from games.records import Record, read_record, write_record
from games.timeline import Timeline
from tests.support.tables import SHARED_ENGINE
from tui.table.pondering import ponder
from tui.table.services import Services
from tui.table.study import Study


def study(moves="a1 b1 c1", **more):
    return Study(Record(Timeline.of(create("hex", size=4), moves.split()), **more))


def test_every_edit_can_be_undone_and_redone():
    board = study(resigned=Side.SECOND)
    board.step(-1)
    seen = [board.record().tree]
    edits = [
        lambda: board.play("d4"),
        lambda: board.comment("Better."),
        lambda: board.mark("a2"),
        lambda: board.label("a3", "A"),
        board.pass_turn,
        board.promote,
        board.delete,
    ]
    for edit in edits:
        edit()
        assert board.tree != seen[-1]
        seen.append(board.tree)
    assert (board.record().timeline.moves, board.record().resigned) == (("a1", "b1", "d4"), None)
    for tree in reversed(seen[:-1]):
        board.undo()
        assert board.tree == tree
    assert board.record().resigned is Side.SECOND and not board.can_undo
    for tree in seen[1:]:
        board.redo()
        assert board.tree == tree


@pytest.mark.parametrize("key", GAMES)
def test_either_side_can_move_and_the_result_can_be_stored(key):
    game = GAMES[key].first_preset()
    board = Study(Record(Timeline.of(game, [next(game.moves(game.start()))])))
    if board.can_pass:
        mover = board.timeline.to_move
        board.pass_turn()
        assert board.timeline.to_move is mover.other
    assert read_record(write_record(board.record(), "json")).tree == board.tree
    assert board.position(board.at) == board.timeline.position


def test_a_kept_review_has_each_mistake_with_a_line_that_wins():
    timeline = Timeline.of(create("nim", heaps="1,2,4"), ["a-1", "b-1", "c-3"])
    analyses = dict(filter(None, Review(timeline, Limits(1), with_lines=True).run(SearchCache())))
    tree = with_review(Record(timeline).tree, timeline, analyses)
    assert [it.score for it in tree.nodes[:4]] == [1, 0, 1, 1]
    assert [bool(it.mistake) for it in tree.nodes[:4]] == [False, True, True, False]
    assert tree.timeline(tree.end_of_line(tree.children[0][1])).winner == "first"


async def test_pondering_ends_with_a_proof_and_lists_no_losing_move_beside_a_win():
    timeline = Timeline.of(create("nim", heaps="1,2,4"))
    last = [it async for it in ponder(Services(SHARED_ENGINE), timeline)][-1]
    [line] = last.lines
    assert not last.thinking and Timeline.of(timeline.game, line.moves).winner == "first"
