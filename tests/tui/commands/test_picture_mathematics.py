"""Pictures that show a move, the values of parts, a mex table or a thermograph."""

from xml.etree import ElementTree

import pytest

from games.catalog import GAMES
from tui.cli import main


@pytest.fixture
def drawn(tmp_path):
    def draw(command):
        assert main(["picture", *command.split(), "--out", str(tmp_path / "a.svg"), "--force"]) == 0
        svg = ElementTree.parse(tmp_path / "a.svg").getroot()
        words = " ".join(element.text for element in svg if element.tag.endswith("text"))
        lines = [element.get("points").split() for element in svg if element.tag.endswith("polyline")]
        return words, sum(len(points) > 20 for points in lines)

    return draw


def test_marks_ring_one_move_where_moves_would_run_together(drawn):
    words, rings = drawn("kayles --heaps 5,3 --marks")
    assert rings == 2 and "Knock down a1-a2. It is proved to win." in words


def test_a_chosen_move_is_judged_only_by_a_proof(drawn):
    assert "It is proved to lose." in drawn("nim --heaps 1,2 --move a-1 --marks")[0]
    assert "proved" not in drawn("nim --heaps 1,2 --move a-1")[0]


@pytest.mark.parametrize("key", GAMES)
def test_a_move_of_every_game_is_ringed(drawn, key):
    game = GAMES[key]()
    words, rings = drawn(f"{key} --move {next(game.moves(game.start()))}")
    assert rings and "Ringed:" in words


def test_values_and_the_thermograph(drawn):
    words, _ = drawn("domineering --board oo.oo/oo.o./...o. --values --thermograph")
    assert "Part A B Total Value ±1 1/2 {3/2|-1/2}" in words
    assert words.endswith("-1/2 3/2 Mean 1/2, temperature 1")


def test_the_mex_table_of_kayles(drawn):
    words, _ = drawn("kayles --heaps 5,3 --mex")
    assert "Heap 0 1 2 3 4 5" in words and words.endswith("0, 2, 3 0, 1, 2, 3 Mex 0 1 2 3 1 4")


@pytest.mark.parametrize(
    "key", ["coins --no-misere", "sigma", "wythoff", "chomp", "tactix --size 3 --no-misere"]
)
def test_other_impartial_games_have_a_mex_table(drawn, key):
    assert "Mex" in drawn(f"{key} --mex --values --thermograph")[0]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("hex --values", "no game value"),
        ("domineering --size 2 --mex", "not impartial"),
        ("nim --move a-9", "only 3 left"),
    ],
)
def test_what_cannot_be_drawn_is_refused(command, cause, tmp_path, capsys):
    assert main(["picture", *command.split(), "--out", str(tmp_path / "a.tex")]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / "a.tex").exists()
