import tomllib
from importlib.resources import files

import pytest

from ai.study.claims import check_claims
from tests.support.arcade import arcade
from tests.support.tables import table
from tui.glossary import mentions, terms
from tui.lessons import lessons

TABLES = tomllib.loads(files("tui.glossary").joinpath("terms.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", terms())
def test_a_term_has_a_lesson_and_a_true_diagram(key):
    term = terms()[key]
    assert term.lesson in {lesson.key for lesson in lessons()}
    assert term.diagram().winner is None
    if claims := TABLES[key].get("claims"):
        check_claims(term.diagram(), claims)


def test_havannahs_bridge_is_not_taken_for_that_of_hex():
    assert "bridge" in mentions("It makes a bridge to c3.")
    assert "bridge" not in mentions("Red threatens a bridge between two corners.")


async def test_a_term_in_the_panel_leads_to_its_meaning_its_lesson_and_back_to_the_game():
    async with arcade(table("nim", moves="a-1")) as me:
        await me.click_text("unsafe")
        await me.sees("safe to leave")
        await me.click_text("Open its lesson")
        await me.sees("Safe and unsafe in Coins (1 of")
        await me.press("escape", "escape")
        assert me.state.timeline.moves == ("a-1",)


async def test_a_rules_page_links_its_terms():
    async with arcade(table("nim"), size=(120, 60)) as me:
        await me.press("question_mark")
        await me.sees("How to win")
        await me.click_text("nim-sum")
        await me.sees("Open its lesson")
