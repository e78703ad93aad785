"""Hosting, through a real SSH client on loopback."""

import asyncio
import csv
import io
import os
import re
import signal

import pytest

pytest.importorskip("termios")

from games.errors import GameError
from tests.support.processes import is_running
from tests.support.ssh import asyncssh, connect, new_key, serving, serving_here, visiting
from tests.support.terminal import Terminal, children_of
from tui.cli import main
from tui.remote.guests import GuestBook, guest_with_key
from tui.remote.house_rules import HouseRules
from tui.remote.server.authentication import Authentication
from tui.remote.server.colours import colour_environment
from tui.remote.server.key_list import public_keys

MENU = "Heap games"
HEAP, MOVE = re.compile(r" {1,40}[abc] [1-9]"), re.compile(r"\d . took \d")


async def start_nim(guest):
    await guest.sees(MENU)
    await guest.do("s", "Preset")
    await guest.do("\r", "Your move")


async def test_a_guest_plays_by_mouse_resizes_and_is_known_by_key(home):
    key = new_key()
    async with serving_here(home) as port:
        async with visiting(port, "alice", key) as alice:
            await start_nim(alice)
            await alice.sees("You are winning")
            alice.resize(120, 40)
            await alice.until(lambda: "k More" in alice.screen.display[39] and "▄" in alice.text)
            await alice.settle()
            while "Rematch" not in alice.text:
                y, heap = next((y, it) for y, it in enumerate(map(HEAP.match, alice.screen.display)) if it)
                moves = len(MOVE.findall(alice.text))
                alice.click(heap.end() + 6, y)
                await alice.until(lambda: len(MOVE.findall(alice.text)) > moves)  # noqa: B023
                await alice.until(lambda: "thinking" not in alice.text)
                await alice.settle()
        async with visiting(port, "renamed", key) as again, visiting(port, "alice") as stranger:
            for guest, found in ((again, "Library: one game"), (stranger, "Library: 0 games")):
                await guest.sees(MENU)
                await guest.do("g", found)
    assert (home / "hosting" / "host_key").stat().st_mode & 0o777 == 0o600


async def test_a_resume_code_brings_back_a_keyless_guests_game_and_rating(home):
    async with serving_here(home) as port:
        async with visiting(port) as guest:
            await start_nim(guest)
            await guest.type_move("a-1", "took")
            await guest.do("\x1b", MENU)
            await guest.do("R", "Find a winning move")
            await guest.do("h", "Show the move")
            await guest.do("q", "Thanks for playing")
            code = re.findall(rb"resume code is ([\w-]+)", guest.output)[-1].decode()
        async with visiting(port) as guest:
            await guest.sees(MENU)
            assert "Continue" not in guest.text
            await guest.do("p", "Earlier code")
            await guest.do("\t\tabcd-efgh\r", "Nothing is kept")
            await guest.do(code.upper() + "\r", "Continue Nim")
            await guest.do("I", "Puzzle rating in all games")


async def test_two_guests_play_across_a_reconnect_and_a_restart(home, capsys):
    ann_key, bob_key = new_key(), new_key()
    async with serving_here(home) as port, visiting(port, "=ann[b]", ann_key) as ann:
        await ann.sees(MENU)
        await ann.do("p", "No game is on offer")
        await ann.do("n", "Who starts")
        await ann.click_text(" me ", 1)
        await ann.sees("[me]")
        await ann.do("\r", "Withdraw your offer")
        async with visiting(port, "bob", bob_key) as bob:
            await bob.sees(MENU)
            await bob.do("p", "Join =ann[b] for Nim")
            await bob.do("\r", "Hints are off unless")
            await bob.type_move("a-1", "not your turn")
            await ann.type_move("a-1", "took 1 from a")
            await ann.do("u", "asks to take")
            await bob.click_text("Allow")
            await ann.sees("Your move")
            await ann.do("h", "You have voted")
            await bob.sees("would like hints")
            await bob.do("h", "unsafe to leave (N)")
            await ann.type_move("a-3", "took 3 from a")
            await bob.sees("took 3 from a")
            bob.connection.abort()
        await ann.sees("bob is away")
        async with visiting(port, "bob", bob_key) as bob:
            await bob.sees(MENU)
            await bob.do("p", "Return to")
            await bob.do("\r", "Your move")
            await bob.type_move("b-4", "took 4 from b")
            await ann.sees("bob took 4 from b")
    async with (
        serving_here(home) as port,
        visiting(port, "=ann[b]", ann_key) as ann,
        visiting(port, "cy") as cy,
    ):
        for guest, row in ((ann, "Return to"), (cy, "Watch")):
            await guest.sees(MENU)
            await guest.do("p", row)
            await guest.do("\r", "bob took 4 from b")
        await ann.type_move("c-5", "Game over")
        await cy.sees("=ann[b] wins!")
        await ann.do("m", "The review found")
    assert main(["serve", "--export-csv", "-"]) == 0
    rows = {(row[0], *row[2:]) for row in csv.reader(io.StringIO(capsys.readouterr().out))}
    assert {
        ("'=ann[b]", "game", "nim", "bob", "1", "0", "0"),
        ("bob", "game", "nim", "'=ann[b]", "0", "1", "0"),
    } <= rows


async def test_a_guest_reaches_nothing_on_the_host(home, tmp_path):
    secret = tmp_path / "game.txt"
    secret.write_text("nim\na-1\n")
    async with serving_here(home) as port:
        async with connect(port) as connection:
            assert "runs no commands" in (await connection.run("true")).stderr
            assert "needs a terminal" in (await connection.run()).stderr
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.start_sftp_client()
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection("127.0.0.1", port)
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", port)
        async with visiting(port, key=new_key(), env={"TEXTUAL_LOG": str(tmp_path / "log")}) as guest:
            await guest.sees(MENU)
            await guest.do("g", "Library")
            await guest.do("i", "Paste")
            await guest.do(f"{secret}\r", "not")
            await guest.do("\x1b[200~nim\ra-1\r\x1b[201~", "Library: one game")
            await guest.do("v", "Copy to the clipboard")
            assert "File" not in guest.text
    assert not (tmp_path / "log").exists()


async def test_only_listed_keys_or_the_passcode_get_in(tmp_path):
    listed = new_key()
    (tmp_path / "keys").write_bytes(
        b"\xef\xbb\xbf" + listed.export_public_key().replace(b"\n", " josé\r\n".encode())
    )
    (tmp_path / "passcode").write_text("blue moon\r\n", encoding="utf-16")
    async with serving("--authorized-keys", str(tmp_path / "keys")) as server:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, key=new_key())
        async with connect(server.port, key=listed) as connection:
            assert "this is an arcade" in (await connection.run("true")).stderr
    async with serving("--passcode-file", str(tmp_path / "passcode")) as server:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, password="red moon")
        async with visiting(server.port, password="blue moon") as keyless:
            await keyless.sees(MENU)
        async with visiting(server.port, key=listed) as keyed:
            await keyed.sees("Class passcode:")
            assert MENU not in keyed.text


def test_a_public_address_needs_a_guard(capsys):
    assert main(["serve", "--host", "0.0.0.0"]) == 2
    assert "--passcode-file" in capsys.readouterr().err


async def test_the_limits_each_have_a_polite_message(home):
    async with (
        serving_here(home, guests=1, stored_games=1, hints=False) as port,
        visiting(port, key=new_key()) as guest,
    ):
        await start_nim(guest)
        await guest.sees("turned hints off")
        async with connect(port) as connection:
            assert "is full" in (await connection.run(term_type="xterm")).stderr
        await guest.type_move("a-1", "The computer took")
        await guest.do("n", "Your move")
        await guest.type_move("a-1", "library is full")
    async with serving_here(home, idle_seconds=1) as port, visiting(port) as guest:
        await guest.sees("You were away")
    async with serving_here(home, login_seconds=0.5) as port, connect(port) as connection:
        await asyncio.wait_for(connection.wait_closed(), 30)


@pytest.mark.parametrize(
    ("rules", "apology"), [({"calculation_seconds": 1}, "seconds of"), ({"engine_bytes": 1}, "more memory")]
)
async def test_engine_limits(home, rules, apology):
    async with serving_here(home, **rules) as port, visiting(port, key=new_key()) as guest:
        await guest.sees(MENU)
        await guest.do("=", "Notation")
        await guest.do("{*1500|0} + {0|*1400}\r", apology)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL, "vanish"], ids=str)
async def test_no_process_is_left(ending):
    async with serving() as server, visiting(server.port) as guest:
        await start_nim(guest)
        await guest.sees("unsafe to leave (N)")
        app, engine = processes = sorted(children_of(server.pid))
        if ending == "vanish":
            guest.connection.abort()
            processes = [app]
        else:
            server.process.send_signal(ending)
        await guest.until(lambda: not any(map(is_running, processes)))
        if ending is signal.SIGTERM:
            await guest.sees("The host is closing")
            assert guest.output.rindex(b"\x1b[?1049l") > guest.output.rindex(b"\x1b[?1049h")
        assert is_running(engine) == (ending == "vanish")


def test_under_openssh_a_guest_has_the_same_restrictions(tmp_path):
    (tmp_path / "auth").write_text("publickey " + new_key().export_public_key().decode())
    given = {"SSH_USER_AUTH": str(tmp_path / "auth"), "TEXTUAL_LOG": str(tmp_path / "log")}
    with Terminal("serve", "--one-guest", SSH_ORIGINAL_COMMAND="true", **given) as terminal:
        assert terminal.wait_for_exit() == 2
    with Terminal("serve", "--one-guest", **given) as terminal:
        for key, text in [("", MENU), ("g", "Library"), ("i", "Paste a link")]:
            terminal.send(key)
            terminal.wait_for(text)
    assert not (tmp_path / "log").exists()


def test_a_line_that_is_no_key_is_named():
    key = new_key().export_public_key().decode()
    with pytest.raises(GameError, match="Line 4 of keys"):
        public_keys(f"# the class\n{key}\n{key[:30]}\n", "keys")


async def test_a_whole_class_can_type_the_passcode_at_once(home):
    guests = HouseRules().guests
    everyone_is_asked = asyncio.Barrier(guests)

    async def passcode():
        await everyone_is_asked.wait()
        return "nimber"

    async def log_in(port):
        async with connect(port, password=passcode) as connection:
            return (await connection.run("true")).stderr

    async with serving_here(home, Authentication(passcode="nimber")) as port, asyncio.TaskGroup() as pupils:
        logins = [pupils.create_task(log_in(port)) for _ in range(guests)]
    assert all("this is an arcade" in login.result() for login in logins)


async def test_a_listed_key_counts_wherever_it_comes_in_the_clients_order(home):
    first, second, listed = new_key(), new_key(), new_key()
    authentication = Authentication(public_keys(listed.export_public_key().decode(), "keys"), "sesame")
    async with serving_here(home, authentication) as port:
        async with visiting(port, client_keys=[first, second, listed]) as known:
            await known.sees(MENU)
            assert [it.id for it in GuestBook(home / "hosting").everyone()] == [id_of(listed)]
            async with visiting(port, client_keys=[first, second]) as stranger:
                await stranger.sees("Class passcode")
                await stranger.do("sesame\r", MENU)
                assert {it.id for it in GuestBook(home / "hosting").everyone()} == {
                    id_of(listed),
                    id_of(first),
                }
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(port, password="wrong")


def id_of(key):
    return guest_with_key(key.public_data, "").id


@pytest.mark.parametrize(
    ("options", "objection"),
    [
        ("verify-required", "'verify-required', which the arcade cannot enforce"),
        ('from="::1",COMMAND="echo a, b"', "'command'"),
        ("cert-authority", "'cert-authority'"),
        ('environment="A=b"', "'environment'"),
        ("no-pty", "forbids a terminal with 'no-pty'"),
        ("pty,restrict", "forbids a terminal with 'restrict'"),
    ],
)
def test_an_option_that_is_not_enforced_refuses_its_line(options, objection):
    with pytest.raises(GameError, match=f"Line 2 of keys .*{objection}"):
        public_keys(f"# the class\n{options} {new_key().export_public_key().decode()}", "keys")


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ("restrict,pty", True),
        ('no-port-forwarding,no-X11-forwarding,from="127.0.0.0/8"', True),
        ('from="10.*"', False),
        ('expiry-time="20200101"', False),
    ],
)
def test_the_other_options_are_kept_to(options, admitted):
    key = new_key().convert_to_public()
    authentication = Authentication(public_keys(f"{options} {key.export_public_key().decode()}", "keys"))
    assert authentication.lists(key, "127.0.0.1") == admitted


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        ({"TERM": "Eterm_256color", "TEXTUAL_DRIVER": "x"}, {"TERM": "Eterm_256color"}),
        ({"TERM": "../x", "COLORTERM": "24bit"}, {"TERM": "xterm", "COLORTERM": "truecolor"}),
        ({"TERM": "xterm-ghostty"}, {"TERM": "xterm-ghostty", "COLORTERM": "truecolor"}),
        ({"TERM": "vt100", "COLORTERM": "$(x)", "NO_COLOR": "yes"}, {"TERM": "vt100", "NO_COLOR": "1"}),
    ],
)
def test_only_what_decides_colour_is_passed_on(given, passed):
    assert colour_environment(given) == passed


async def test_under_nohup_a_hang_up_is_ignored_and_a_guest_has_true_colour_but_cannot_suspend():
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        async with serving() as server, visiting(server.port, env={"COLORTERM": "truecolor"}) as guest:
            await guest.sees(MENU)
            server.process.send_signal(signal.SIGHUP)
            await guest.do("\x1ag", "Library: 0 games")
            assert b"[38;2;" in guest.output or b";38;2;" in guest.output
            assert b"\x1b[?1049l" not in guest.output
            assert server.process.returncode is None
    finally:
        signal.signal(signal.SIGHUP, usual)


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs affinity")
def test_the_default_for_engines_follows_affinity(monkeypatch, capsys):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1, 2})
    with pytest.raises(SystemExit):
        main(["serve", "--help"])
    assert "default 2 here" in capsys.readouterr().out
