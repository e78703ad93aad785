from random import Random

import pyte
import pytest

from tui.terminal.repaint import Repainter

WIDTH, HEIGHT = 30, 4
STYLES = [
    "",
    "38;2;1;2;3;48;2;4;5;6",
    "1;38;2;9;9;9;48;2;4;5;6",
    "4;38;5;200;48;2;4;5;6",
    "7;31;44",
    "1;3;97;104",
    "39;49",
    "38;2;4;5;6;48;2;1;2;3",
    "38;2;0;175;255;48;2;38;38;38",
    "38;2;38;38;38;48;2;0;175;255",
    "9;38;2;38;38;38",
]


def random_frame(rng, signs):
    frame = ""
    for _ in range(rng.randint(1, 4)):
        frame += f"\x1b[{rng.randint(1, HEIGHT)};{rng.randint(1, 6)}H"
        for style in rng.choices(STYLES, k=2):
            text = "".join(rng.choices(signs, k=rng.randint(1, 12)))
            frame += f"\x1b[{style}m{text}\x1b[0m" if style else text
    return frame


def seen(cell):
    if cell.reverse and "default" not in (cell.fg, cell.bg) and not cell.bold:
        cell = cell._replace(fg=cell.bg, bg=cell.fg, reverse=False)
    if cell.data == " " and not (cell.underscore or cell.strikethrough):
        return cell.fg if cell.reverse else cell.bg
    return cell


def picture(screen):
    return [seen(screen.buffer[y][x]) for y in range(HEIGHT) for x in range(WIDTH)]


@pytest.mark.parametrize("remote", [False, True])
@pytest.mark.parametrize("signs", ["       a", "ab ●▄", "a" * 40 + " " * 40 + "世"])
def test_a_terminal_shows_the_same_from_the_changes_as_from_the_frames(signs, remote):
    rng, repainter = Random(1), Repainter(remote=remote)
    whole, trimmed = pyte.Screen(2 * WIDTH, HEIGHT), pyte.Screen(2 * WIDTH, HEIGHT)
    for _ in range(300):
        frame = random_frame(rng, signs)
        pyte.Stream(whole).feed(frame)
        pyte.Stream(trimmed).feed(repainter.changes(frame))
        assert picture(trimmed) == picture(whole)


def test_only_what_changed_is_written_until_the_screen_is_forgotten():
    repainter = Repainter()
    first = repainter.changes("\x1b[1;1H\x1b[31mabout 52%\x1b[0m\n\x1b[2;1Hsame")
    assert (
        repainter.changes("\x1b[1;1H\x1b[31mabout 53%\x1b[0m\n\x1b[2;1Hsame") == "\x1b[1;8H\x1b[31m3\x1b[0m"
    )
    repainter.forget()
    assert repainter.changes("\x1b[1;1H\x1b[31mabout 52%\x1b[0m\n\x1b[2;1Hsame") == first


def test_a_link_goes_through_untouched():
    frame = "\x1b[1;1H\x1b]8;;https://example.org\x1b\\link\x1b]8;;\x1b\\"
    assert Repainter().changes(frame) == frame


def test_exchanged_colours_are_sent_as_reverse_video_and_over_ssh_by_their_numbers():
    frame = "\x1b[1;1H\x1b[38;2;0;175;255;48;2;1;2;3m▗\x1b[0m\x1b[38;2;1;2;3;48;2;0;175;255m▜\x1b[0m"
    assert Repainter().changes(frame) == "\x1b[1;1H\x1b[38;2;0;175;255;48;2;1;2;3m▗\x1b[7m▜\x1b[0m"
    assert Repainter(remote=True).changes(frame) == "\x1b[1;1H\x1b[38;5;39;48;2;1;2;3m▗\x1b[7m▜\x1b[0m"
