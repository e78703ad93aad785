import pytest
from rich.segment import Segment
from textual.color import Color

from tui.terminal.themes import AsciiFilter


@pytest.mark.parametrize(("text", "shown"), [("misère ─│", "misere -|"), ("a ≠ b ≮ c", "a ≠ b ≮ c")])
def test_ascii_mode_drops_accents_but_never_the_stroke_that_negates_a_sign(text, shown):
    assert AsciiFilter().apply([Segment(text)], Color(0, 0, 0)) == [Segment(shown)]
