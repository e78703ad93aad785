"""What a guest meets on the way in and out: passcodes, names, explanations and their terminal's modes."""

import os
import signal
import unicodedata

import pytest

pytest.importorskip("termios")

from tests.support.ssh import Authentication, asyncssh, connect, new_key, serving, serving_here, visiting
from tests.support.terminal import Terminal, children_of, modes_on
from tui.cli import main
from tui.remote.guests import GuestBook
from tui.remote.server.passcode import is_passcode

MENU = "Heap games"


@pytest.fixture
def passcode_flags(tmp_path):
    def flags(passcode):
        (tmp_path / "passcode").write_text(passcode + "\n", encoding="utf-8")
        return "--passcode-file", str(tmp_path / "passcode")

    return flags


@pytest.fixture
def listed_key(tmp_path):
    key = new_key()
    key.write_public_key(tmp_path / "keys")
    return key


async def enter(port, **options):
    """Whether the guest is admitted, and the banners that they are shown."""
    banners = []

    class Client(asyncssh.SSHClient):
        def auth_banner_received(self, msg, lang):
            banners.append(msg.strip())

    try:
        async with connect(port, client_factory=Client, **options):
            return True, banners
    except asyncssh.PermissionDenied:
        return False, banners


async def test_a_passcode_and_a_name_in_any_script_work_as_the_password_and_in_the_session(
    home, passcode_flags, monkeypatch
):
    """Each has what SASLprep would change or refuse: a superscript, mixed directions and an emoji."""
    passcode, name = "x²+1 שלום123 🙂", "علي2 ann🙂"
    # Unlike OpenSSH's client, this one would refuse the name itself.
    monkeypatch.setattr(asyncssh.connection, "saslprep", str)
    async with serving(*passcode_flags(passcode)) as server:
        async with visiting(server.port, name, new_key()) as guest:
            await guest.sees("Class passcode:")
            await guest.do(passcode + "\r", MENU)
        assert [known.name for known in GuestBook(home / "hosting").everyone()] == [name]
        assert (await enter(server.port, password=passcode))[0]
        assert not (await enter(server.port, password="علي2"))[0]


@pytest.mark.parametrize(
    ("given", "passcode", "is_right"),
    [
        ("x2+1", "x²+1", True),
        (unicodedata.normalize("NFD", "café"), "café", True),
        ("blue moon", "blue\N{NO-BREAK SPACE}moon", True),
        ("❤", "❤\N{VARIATION SELECTOR-16}", True),
        ("cafe", "café", False),
        ("", "\N{SOFT HYPHEN}", False),
    ],
)
def test_spellings_of_one_passcode(given, passcode, is_right):
    assert is_passcode(given, passcode) == is_right


@pytest.mark.parametrize(
    ("passcode", "reason"),
    [("blue\tmoon", "a tab"), ("я" * 501, "longer than"), ("\N{SOFT HYPHEN}", "only invisible")],
    ids=["tab", "long", "invisible"],
)
def test_a_passcode_that_cannot_be_entered_is_refused_at_the_start(passcode_flags, capsys, passcode, reason):
    assert main(["serve", "--port", "0", *passcode_flags(passcode)]) == 2
    assert reason in capsys.readouterr().err


async def test_a_guest_is_told_why_a_passcode_failed(home):
    async with (
        serving_here(home, Authentication(passcode="café")) as port,
        visiting(port, key=new_key()) as guest,
    ):
        await guest.sees("Class passcode:")
        await guest.do("tea\r", "That is not the class passcode.")
        guest.session.stdin.write("café\r".encode("latin-1"))
        await guest.sees("did not send that as UTF-8")
        await guest.do("café\r", MENU)


async def test_only_a_refused_guest_hears_of_the_list_of_keys(tmp_path, listed_key):
    async with serving("--authorized-keys", str(tmp_path / "keys")) as server:
        assert await enter(server.port, client_keys=[new_key(), listed_key]) == (True, [])
        refusal = "This arcade admits only the keys that its host has listed."
        assert await enter(server.port, key=new_key()) == (False, [refusal])
        assert await enter(server.port) == (False, [refusal])


async def test_only_a_guest_without_a_key_hears_of_the_password(tmp_path, listed_key, passcode_flags):
    async with serving("--authorized-keys", str(tmp_path / "keys"), *passcode_flags("nim")) as server:
        assert await enter(server.port, key=listed_key) == (True, [])
        assert await enter(server.port, key=new_key()) == (True, [])
        assert await enter(server.port, password="nim") == (True, ["The password is the class passcode."])


async def test_a_terminals_own_size_is_ignored_and_a_killed_app_leaves_no_mode_on():
    async with serving() as server, visiting(server.port, size=(320, 130)) as guest:
        await guest.sees(MENU)
        await guest.do("\x1b[?2048;2$y\x1b[48;130;320;2600;3200tg", "Library: 0 games")
        await guest.until(lambda: "Back" in guest.screen.display[119])
        assert not "".join(guest.screen.display[120:]).strip()
        assert b"2048" not in guest.output
        [app, *_] = sorted(children_of(server.pid))
        os.kill(app, signal.SIGKILL)
        await guest.until(lambda: guest.gone)
        assert modes_on(guest.output) == {7, 25}


def test_under_openssh_the_window_has_the_same_limit(tmp_path):
    (tmp_path / "auth").write_text("publickey " + new_key().export_public_key().decode())
    with Terminal("serve", "--one-guest", size=(320, 130), SSH_USER_AUTH=str(tmp_path / "auth")) as terminal:
        terminal.wait_until(lambda: "k More" in terminal.screen.display[119])
        assert not "".join(terminal.screen.display[120:]).strip()


async def test_a_guest_can_select_an_export_and_play_on(home):
    async with serving_here(home) as port, visiting(port) as guest:
        await guest.sees(MENU)
        await guest.do("s", "Preset")
        await guest.do("\r", "Your move")
        await guest.do("v", "Show it to select")
        await guest.click_text("Show it to select")
        await guest.sees("Select the text between the lines")
        guest.screen.reset()
        await guest.do("\r", "Export Nim")
        await guest.do("\x1b", "Your move")
