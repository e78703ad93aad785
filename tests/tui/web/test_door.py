"""The web door admits as strictly as SSH does, and a guest behind it is known again."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest

pytest.importorskip("termios")

from tests.support.ssh import Authentication, House, new_key, serving, visiting
from tests.support.web import SocketTerminal, on_socket, web_client
from tui.cli import main
from tui.remote.house_rules import HouseRules
from tui.remote.server import authentication
from tui.remote.web.door import COOKIE, LARGEST_MESSAGE, WebDoor
from tui.remote.web.site import site_for

WEB = ("--web", "--web-port", "0")
MENU = "Heap games"


@asynccontextmanager
async def door(home, admits=None, *, site=None, **rules):
    """A web door in this process. It yields the address at which it listens."""
    house = House(home / "hosting", admits or Authentication(), HouseRules(**rules))
    web = WebDoor(house, site or site_for("127.0.0.1", house.folder, None, None, None))
    port = await web.listen(0)
    try:
        yield f"{'https' if site and site.tls else 'http'}://127.0.0.1:{port}/"
    finally:
        await house.close()
        await web.close()


async def status(client, method, path, **options):
    async with client.request(method, path, allow_redirects=False, **options) as response:
        return response.status


async def test_a_socket_needs_a_session_its_own_origin_and_its_own_host(home):
    async with door(home) as address, web_client(address) as client:
        assert await status(client, "GET", "/socket") == 403
        assert await status(client, "POST", "/sign-in", data={"name": "ann"}) == 303
        for headers in ({"Origin": "http://other.example"}, {"Origin": "null"}, {"Origin": ""}):
            assert await status(client, "GET", "/socket", headers=headers) == 403
            assert await status(client, "POST", "/sign-out", headers=headers) == 403
        rebound = {"Host": "other.example", "Origin": "http://other.example"}
        assert await status(client, "GET", "/socket", headers=rebound) == 421
        assert await status(client, "GET", "/", headers=rebound) == 421


async def test_only_the_listed_files_are_served_and_bad_forms_get_no_traceback(home):
    async with door(home) as address, web_client(address) as client:
        for name in ("terminal.js", "xterm.css", "font.ttf", "arcade.js", "touch.js", "arcade.css"):
            assert await status(client, "GET", f"/static/{name}") == 200
        for path in ("/static/arcade.html", "/static/..%2fdoor.py", "/sessions.json"):
            assert await status(client, "GET", path) == 404
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        assert await status(client, "POST", "/sign-in", data=b"name=\xff", headers=form) == 400
        assert await status(client, "POST", "/sign-in", data={"name": "a" * 20_000}) == 413
        assert await status(client, "POST", "/sign-in", json={"name": "ann"}) == 415


async def test_a_name_stays_text_and_the_cookie_is_hidden_from_scripts(home):
    async with door(home) as address, web_client(address) as client:
        async with client.post("/sign-in", data={"name": "<b>ann"}) as response:
            page = await response.text()
            cookie = response.history[0].cookies[COOKIE]
        assert "&lt;b&gt;ann" in page and "<b>" not in page
        assert cookie["httponly"] and cookie["samesite"] == "Lax"
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert cookie.value not in (home / "hosting/sessions.json").read_text()


async def test_a_wrong_guess_is_slowed_and_no_secret_is_logged_or_stored(home, monkeypatch, caplog):
    waits = []
    monkeypatch.setattr(authentication, "FIRST_DELAY", 0.01)
    admits = Authentication(passcode="open sesame")
    check = admits.throttle.check
    monkeypatch.setattr(
        admits.throttle, "check", lambda address, right: waits.append(address) or check(address, right)
    )
    caplog.set_level("DEBUG")
    async with door(home, admits) as address, web_client(address) as client:
        spoofed = {"X-Forwarded-For": "203.0.113.9"}
        for secret, expected in (("sesame", 403), ("", 403), ("open sesame", 303)):
            form = {"name": "ann", "secret": secret}
            assert await status(client, "POST", "/sign-in", data=form, headers=spoofed) == expected
    assert waits == ["127.0.0.1"] * 3
    assert "sesame" not in caplog.text + (home / "hosting/sessions.json").read_text()


@pytest.mark.parametrize(("later", "is_kept"), [("first", True), ("second", False), (None, False)])
async def test_a_session_lasts_over_a_restart_while_its_passcode_does(home, later, is_kept):
    async with door(home, Authentication(passcode="first")) as address, web_client(address) as client:
        response = await client.post("/sign-in", data={"name": "ann", "secret": "first"})
        token = response.history[0].cookies[COOKIE].value
    async with door(home, Authentication(passcode=later)) as address, web_client(address) as client:
        response = await client.get("/", cookies={COOKIE: token})
        assert ("Go on as ann" in await response.text()) == is_kept


async def test_behind_a_proxy_only_its_name_and_its_word_on_addresses_count(home, caplog):
    site = site_for("0.0.0.0", home, None, None, "https://Arcade.example.org/")
    assert (site.host, site.address(1)) == ("127.0.0.1", "https://arcade.example.org/")
    caplog.set_level("INFO")
    async with door(home, Authentication(passcode="x"), site=site) as address, web_client(address) as client:
        form = {"name": "ann", "secret": "x"}
        assert await status(client, "POST", "/sign-in", data=form) == 403
        headers = {"Origin": "https://arcade.example.org", "X-Forwarded-For": "10.0.0.1, 203.0.113.9"}
        async with client.post("/sign-in", data=form, headers=headers, allow_redirects=False) as response:
            assert response.cookies[COOKIE]["secure"]
        await status(client, "POST", "/sign-in", data={"secret": "y"}, headers=headers)
    assert "came from 203.0.113.9" in caplog.text


async def test_beyond_loopback_it_is_encrypted_with_a_certificate_that_is_kept(home):
    site = site_for("0.0.0.0", home, None, None, None)
    assert site.address(1).startswith("https://")
    assert site.fingerprint == site_for("0.0.0.0", home, None, None, None).fingerprint != ""
    assert (home / "certificate.pem").stat().st_mode & 0o077 == 0
    given = site_for("127.0.0.1", home, str(home / "certificate.pem"), None, None)
    async with door(home, site=given) as address:
        ann = await on_socket(address, name="ann")
        await ann.sees(MENU)
        ann.leave()
        async with web_client(address.replace("https", "http")) as client:
            with pytest.raises(aiohttp.ClientError):
                await client.get("/")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--web --host 0.0.0.0", "Others can reach"),
        ("--web --behind-proxy https://a.example", "Others can reach"),
        ("--web --open --behind-proxy http://a.example", "like https://"),
        ("--web --authorized-keys keys", "A browser has no key"),
        ("--web-port 1", "Give --web too"),
        ("--web --certificate missing.pem", "cannot be read"),
        (f"--web --certificate {__file__}", "PEM format"),
    ],
)
def test_flags_that_would_be_unsafe_or_useless_are_refused(flags, cause, capsys):
    assert main(["serve", "--port", "0", *flags.split()]) == 2
    assert cause in capsys.readouterr().err


async def test_idle_connections_and_huge_messages_are_cut_off(home):
    async with door(home, login_seconds=1) as address:
        reader, writer = await asyncio.open_connection("127.0.0.1", int(re.findall(r"\d+", address)[-1]))
        assert await reader.read() == b""
        writer.close()
        ann = await on_socket(address, name="ann")
        await ann.sees(MENU)
        with suppress(ConnectionError):
            await ann.socket.send_str("x" * (LARGEST_MESSAGE + 1))
        await ann.until(lambda: ann.gone)
        ann.leave()


async def test_both_doors_share_one_lobby_and_one_limit():
    async with serving(*WEB, "--max-guests", "2") as server, visiting(server.port, "bob", new_key()) as bob:
        await bob.sees(MENU)
        ann = await on_socket(server.address, name="Ann")
        await ann.sees(MENU)
        await bob.do("p", "Ann")
        late = await on_socket(server.address, name="Cy")
        await late.until(lambda: late.gone)
        assert "full" in late.told[0][1]["text"]
        for guest in (ann, late):
            guest.leave()


async def test_a_second_tab_takes_the_place_of_the_first_and_is_back_in_the_game(home):
    async with door(home) as address:
        first = await on_socket(address, name="ann")
        await first.sees(MENU)
        await first.do("\r", "level 1")
        await first.type_move("a-2", "The computer took 1 from a")
        second = SocketTerminal()
        await second.connect(first._client)
        await second.sees("level 1 of 5")
        await second.sees("a 0")
        assert "another tab" in first.told[-1][1]["text"]
        second.leave()


async def test_only_the_teachers_code_opens_the_desk_and_a_pupils_code_works_at_both_doors(home, tmp_path):
    (tmp_path / "class.csv").write_text("Surname;First name\nLovelace of Ockham Park;Ada Augusta\n")
    async with serving(*WEB, "--roster", str(tmp_path / "class.csv")) as server:
        [code] = re.findall("<b>(.*?)</b>", (home / "hosting/slips.html").read_text())
        async with web_client(server.address) as client:
            response = await client.post("/sign-in", data={"secret": code}, allow_redirects=False)
            assert not response.cookies[COOKIE]["max-age"]
        teacher = await on_socket(server.address, secret=(home / "hosting/teacher_code").read_text())
        await teacher.sees("Desk")
        ada = await on_socket(server.address, name="Someone else", secret=code.upper().replace("-", " "))
        await ada.sees(MENU)
        assert "Desk" not in ada.text
        async with visiting(server.port, "user", password=code) as by_ssh:
            await by_ssh.sees(MENU)
            async with visiting(server.port, "user", new_key()) as with_a_key:
                await with_a_key.sees("Your code:")
                await with_a_key.do(f"{code}\r", MENU)
                await teacher.do("\x1b[15~", "1 here")
                assert "Ada Augusta Lovelac" in teacher.text
        for guest in (teacher, ada):
            guest.leave()
    [pupil] = json.loads((home / "hosting/class.json").read_text())["pupils"].values()
    assert (
        home / "hosting/guests" / pupil["id"] / "name.txt"
    ).read_text() == "Ada Augusta Lovelace of Ockham Park"
