"""`picture` and `grundy`."""

import json
import re
from random import Random
from xml.etree import ElementTree

import pytest

from games.catalog import GAMES, create
from games.records import Participant, Record, write_record
from games.timeline import Timeline
from tui.cli import main
from tui.drawing.look import Look
from tui.pictures.picture import picture

HOSTILE = r"<script>&x; \input{/etc/passwd} $%#_^~ é"


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{*}}{tag}")


@pytest.mark.parametrize("key", GAMES)
def test_every_game_has_a_picture_at_every_move(key):
    timeline, rng, seen = Timeline.of(GAMES[key].first_preset()), Random(1), set()
    while timeline.winner is None:
        timeline = timeline.play(timeline.game.random_move(timeline.position, rng))
    for ply in (0, 1, timeline.ply):
        seen.add(svg := picture(Record(timeline.at(ply)), ".svg", Look.of()))
        tikz = picture(Record(timeline.at(ply)), ".tex", Look.of())
        assert len(elements(svg, "circle")) == tikz.count(" circle ")
        assert set(re.findall(r"\bc[0-9a-f]{6}\b", tikz)) == set(re.findall(r"definecolor{(\w+)}", tikz))
    assert len(seen) == len({0, 1, timeline.ply})


def test_hex_has_regular_hexagons_and_marks_on_request(tmp_path):
    out = tmp_path / "hex.svg"
    assert main(["picture", "hex", "--size", "3", "--moves", "a1", "--marks", "--out", str(out)]) == 0
    cells = [
        [complex(*map(float, it.split(","))) for it in cell.get("points").split()]
        for cell in elements(out.read_text(), "polygon")
    ]
    sides = {round(abs(cell[at] - cell[at - 1])) for cell in cells for at in range(6)}
    assert (len(cells), sides) == (9, {28})
    assert "proved to win" in out.read_text()
    assert main(["picture", "nim", "--out", str(out)]) == 2
    assert "Hex" in out.read_text()


def test_names_and_comments_stay_text(tmp_path):
    record = Record(
        Timeline.of(create("hex")), (Participant("human", "A&B"), Participant("human", "}x")), comment=HOSTILE
    )
    (source := tmp_path / "game.json").write_text(write_record(record, "json"))
    for suffix in ("svg", "tex"):
        assert main(["picture", "--file", str(source), "--out", str(tmp_path / f"out.{suffix}")]) == 0
    words = [it.text for it in elements((tmp_path / "out.svg").read_text(), "text")]
    assert words[-2:] == ["A&B - }x", HOSTILE]
    tikz = (tmp_path / "out.tex").read_text()
    assert "\\input" not in tikz and r"\textbackslash{}input\{/etc/passwd\} \$\%\#\_" in tikz


def test_grundy(capsys):
    assert main(["grundy", "kayles", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (len(answer["values"]), answer["period"], answer["from"]) == (201, 12, 71)
    assert main(["grundy", "subtraction", "--takes", "1,3,4", "--up-to", "6"]) == 0
    printed = capsys.readouterr().out
    assert "0: 0 1 0 1 2 3 2" in printed and "prove no period" in printed
    assert [
        main(["grundy", *words])
        for words in (["hex"], [], ["kayles", "--misere"], ["kayles", "--up-to", "9999999"])
    ] == [2] * 4


def test_a_records_labels_and_shapes_are_drawn(tmp_path):
    def drawn(notes):
        (tmp_path / "g.sgf").write_text(f"(;GM[11]SZ[3];B[a1]{notes})")
        assert (
            main(["picture", "--file", str(tmp_path / "g.sgf"), "--out", str(tmp_path / "g.svg"), "--force"])
            == 0
        )
        return (tmp_path / "g.svg").read_text()

    assert ">Z&lt;</text>" in drawn("LB[b2:Z<]")
    assert len({drawn(notes) for notes in ("", "CR[b2]", "TR[b2]", "SQ[b2]", "MA[b2]")}) == 5


@pytest.mark.parametrize("key", GAMES)
def test_a_persons_label_is_drawn_in_every_game(key):
    timeline = Timeline.of(GAMES[key].first_preset())
    game, position = timeline.game, timeline.position
    place = game.usual_route(position, next(game.moves(position)))[0]
    svg = picture(Record(timeline), ".svg", Look.of(), annotations=[(place, "Z")])
    assert "Z" in [text.text for text in elements(svg, "text")]


@pytest.mark.parametrize(
    ("of", "move", "words"), [("{2|0}", "p1:l1", "The move:"), ("nim(2)", "p1:a-1", "Ringed:")]
)
def test_a_caption_speaks_of_a_ring_only_where_there_is_one(of, move, words):
    assert words in picture(Record(Timeline.of(create("sum", of=of))), ".svg", Look.of(), move=move)
