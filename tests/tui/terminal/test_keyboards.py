"""Input methods, and keyboard layouts without Latin letters."""

import pytest
from textual import constants

from tests.support.arcade import arcade
from tests.support.tables import table

pytest.importorskip("termios")

from tests.support.terminal import Terminal
from tui.terminal.input_parser import InputParser
from tui.terminal.layouts import named_by_place

TWO_PEOPLE = ("--first", "human", "--second", "human")
COMMENT = "这一步棋很关键"
FROM_INPUT_METHOD = "\x1b[32;;36825:19968:27493:26827:24456:20851:38190u"


def keys(*reads):
    """The name and the character of each key, as the app gets them."""
    parser = InputParser(lambda: False)
    placed = [named_by_place(event) for data in reads for event in parser.feed(data)]
    return [(event.key, event.character) for event in placed]


def test_text_from_an_input_method_may_be_split_anywhere():
    for cut in range(len(FROM_INPUT_METHOD)):
        typed = keys(FROM_INPUT_METHOD[:cut], FROM_INPUT_METHOD[cut:])
        assert "".join(character for _, character in typed) == COMMENT, cut


def test_text_from_an_input_method_may_be_long():
    text = "ここは急所です。🙂 " * 200
    report = "\x1b[0;;" + ":".join(str(ord(character)) for character in text) + "u"
    assert "".join(character for _, character in keys(*report)) == text


@pytest.mark.parametrize(
    ("sent", "name", "character"),
    [
        pytest.param("й", "q", "й", id="Russian"),
        pytest.param("М", "V", "М", id="Russian capital"),
        pytest.param("б", "comma", "б", id="Russian letter on a sign's key"),
        pytest.param("Ж", "colon", "Ж", id="Russian capital on a sign's key"),
        pytest.param("№", "number_sign", "№", id="Russian number sign"),
        pytest.param("і", "s", "і", id="Ukrainian"),
        pytest.param("ї", "right_square_bracket", "ї", id="Ukrainian letter on a sign's key"),
        pytest.param("θ", "u", "θ", id="Greek"),
        pytest.param("ς", "w", "ς", id="Greek final sigma"),
        pytest.param("Σ", "S", "Σ", id="Greek capital sigma"),
        pytest.param("é", "é", "é", id="Latin with an accent"),
        pytest.param("\x1b[1089;5u", "ctrl+c", None, id="Russian Ctrl+C with no place reported"),
        pytest.param("\x1b[968;5u", "ctrl+c", None, id="Greek Ctrl+C with no place reported"),
        pytest.param("\x1b[1089::99;5u", "ctrl+c", None, id="Russian Ctrl+C"),
        pytest.param("\x1b[1089::99;133u", "ctrl+c", None, id="with Num Lock"),
        pytest.param("\x1b[1089::99;5;1089u", "ctrl+c", None, id="with text"),
        pytest.param("\x1b[1489::99;5u", "ctrl+c", None, id="Hebrew Ctrl+C"),
        pytest.param("\x1b[1081;;1081u", "q", "й", id="text with no place reported"),
        pytest.param("\x1b[1103::113;;1103u", "q", "я", id="a reported place goes before the Russian one"),
        pytest.param("\x1b[1084:1052:118;2;1052u", "V", "М", id="Shift"),
        pytest.param("\x1b[1084::118;65;1052u", "V", "М", id="Caps Lock"),
        pytest.param("\x1b[3629:3630:118;2;3630u", "V", "ฮ", id="Shift in Thai"),
        pytest.param("\x1b[97::113;;97u", "a", "a", id="AZERTY"),
        pytest.param("\x1b[106::99;5u", "ctrl+j", None, id="Dvorak"),
        pytest.param("\x1b[246::59;;246u", "ö", "ö", id="German"),
        pytest.param("\x1b[113;7;64u", "at", "@", id="AltGr"),
        pytest.param("\x1b[47:63;2;63u", "question_mark", "?", id="a shifted sign"),
        pytest.param("\x1b[57410;129;47u", "slash", "/", id="the keypad"),
        pytest.param("\x1b[9;2u", "shift+tab", None, id="Shift+Tab"),
        pytest.param("\x1b[13u", "enter", "\r", id="Enter"),
    ],
)
def test_a_key_is_named_by_its_place_and_keeps_its_letter(sent, name, character):
    assert keys(sent) == [(name, character)]


@pytest.mark.parametrize(
    "sent",
    ["\x1b[113;1:3;113u", "\x1b[9999999u", "\x1b[0;;27:55296u", "\x1b[:;:;:u", f"\x1b[{'9' * 5000}u"],
    ids=["a release", "no such key", "no such text", "no numbers", "a huge number"],
)
def test_a_report_of_no_key_press_is_dropped(sent):
    assert keys(sent, "a") == [("a", "a")]


def test_escape_alone_is_a_key_once_nothing_has_followed(monkeypatch):
    monkeypatch.setattr(constants, "ESCAPE_DELAY", 0)
    parser = InputParser(lambda: False)
    assert [event.key for event in parser.feed("\x1b\x1b")] == ["escape"]
    assert [event.key for event in parser.tick()] == ["escape"]
    assert list(parser.tick()) == []


async def test_russian_letters_are_shortcuts_on_the_board_and_letters_in_a_field():
    async with arcade(table("hex", size=5)) as me:
        await me.type_move("c3")
        await me.press("а", "ж", *"Хороший ход")
        assert me.app.focused.text == "Хороший ход"
        await me.press("escape", ".", "slash", *"йцу")
        assert me.app.focused.value == "йцу"


def test_a_terminal_with_the_kitty_protocol():
    with Terminal("play", "hex", "--size", "5", *TWO_PEOPLE, "--moves", "c3 b4", size=(100, 30)) as terminal:
        terminal.wait_for("to move")
        assert b"\x1b[>29u" in terminal.output, "Textual's request has changed, and no places are asked for"
        terminal.send("\x1b[1072::102;;1072u")
        terminal.wait_for("Analysis of Hex")
        terminal.send(";" + FROM_INPUT_METHOD)
        terminal.wait_for(COMMENT)
        terminal.send("\x1b[27u\x1b[1089;5u")
        assert terminal.wait_for_exit() == 0
