"""The web server: it signs guests in, checks every request, and gives each socket a visit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web

from games.text import plain, whole_number
from tui.remote.guests import Guest, new_guest
from tui.remote.server.house import House
from tui.remote.server.listening import cannot_listen
from tui.remote.web.page_terminal import PageTerminal
from tui.remote.web.pages import arcade_page, sign_in_page
from tui.remote.web.sessions import Sessions, has_own_code, lifetime
from tui.remote.web.site import Site

COOKIE = "combi_tui_session"
LARGEST_MESSAGE = 2_000_000
"""A paste arrives as one message."""
_LARGEST_FORM = 16_000
_CONNECTIONS_A_BROWSER = 6
_HEARTBEAT_SECONDS = 20
_HEADERS = {
    # The terminal adds styles of its own to the page.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_ELSEWHERE = "The arcade has been opened in another tab."
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

# aiohttp would log a traceback for each malformed request, with whatever that request held.
_quiet = logging.getLogger("combi-tui.http")
_quiet.disabled = True


def _static_files() -> dict[str, Path]:
    """Return all the files that are served, by name. The terminal and its font come from textual-serve."""
    package = find_spec("textual_serve")
    assert package is not None and package.origin is not None
    theirs, ours = Path(package.origin).with_name("static"), Path(__file__).with_name("static")
    return {
        "terminal.js": theirs / "js/textual.js",
        "xterm.css": theirs / "css/xterm.css",
        "font.ttf": theirs / "fonts/RobotoMono-VariableFont_wght.ttf",
        **{name: ours / name for name in ("arcade.css", "arcade.js", "touch.js")},
    }


def _html(text: str, status: int = 200) -> web.Response:
    return web.Response(
        text=text, status=status, content_type="text/html", headers={"Cache-Control": "no-store"}
    )


class _TurnedAway(asyncio.Protocol):
    """A connection past the limit."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class WebDoor:
    def __init__(self, house: House, site: Site) -> None:
        self._house = house
        self._site = site
        self._sessions = Sessions(house.folder, house.authentication)
        self._files = _static_files()
        self._signing_in = 0
        self._open: dict[str, PageTerminal] = {}
        """The one socket of each session, by its token."""
        self._playing: set[asyncio.BaseTransport | None] = set()
        app = web.Application(middlewares=[self._guard], client_max_size=_LARGEST_FORM)
        app.add_routes(
            [
                web.get("/", self._front),
                web.get("/static/{name}", self._static),
                web.get("/socket", self._socket),
                web.post("/sign-in", self._sign_in),
                web.post("/sign-out", self._sign_out),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, logger=_quiet, shutdown_timeout=1)

    async def listen(self, port: int) -> int:
        """Start listening, and return the port. The system chooses one if it is given as 0."""
        await self._runner.setup()
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                self._connection, self._site.host, port, ssl=self._site.tls, reuse_address=True
            )
        except OSError as error:
            raise cannot_listen(error, port, "--web-port") from None
        chosen: int = self._listener.sockets[0].getsockname()[1]
        return chosen

    async def close(self) -> None:
        self._listener.close()
        await self._runner.cleanup()

    def _connection(self) -> asyncio.Protocol:
        """Accept a connection if there is room. Unless it becomes a guest's socket, it is soon closed."""
        server, rules = self._runner.server, self._house.rules
        assert server is not None
        if len(server.connections) >= _CONNECTIONS_A_BROWSER * rules.logins:
            return _TurnedAway()
        handler = server()

        def close_unless_playing() -> None:
            if handler.transport is not None and handler.transport not in self._playing:
                handler.transport.close()

        asyncio.get_running_loop().call_later(rules.login_seconds, close_unless_playing)
        return handler

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse a request for another host, and one that acts for a page of another site."""
        if not self._site.answers_to(request.host):
            raise web.HTTPMisdirectedRequest(text="This arcade does not go by that name.")
        acts = request.method == "POST" or request.path == "/socket"
        if acts and not self._site.is_own_page(request.headers.get("Origin", ""), request.host):
            raise web.HTTPForbidden(text="That request did not come from the arcade's own page.")
        try:
            response = await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception:
            logging.getLogger("combi-tui").exception("A browser's request could not be served.")
            raise web.HTTPInternalServerError(text="Sorry, something went wrong.") from None
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    def _address(self, request: web.Request) -> str:
        """Return where a request came from. Only what the host's own proxy has added is believed."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())) if self._site.proxy else ""
        return plain(forwarded.rpartition(",")[2].strip(), 60) or request.remote or ""

    def _guest(self, request: web.Request) -> Guest | None:
        return self._sessions.guest_of(request.cookies.get(COOKIE, ""))

    async def _front(self, request: web.Request) -> web.Response:
        guest = self._guest(request)
        return _html(sign_in_page(self._house.authentication) if guest is None else arcade_page(guest.name))

    async def _static(self, request: web.Request) -> web.StreamResponse:
        if (path := self._files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Cache-Control": "no-cache"})

    async def _sign_in(self, request: web.Request) -> web.Response:
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPUnsupportedMediaType
        try:
            form = await request.post()
        except (ValueError, LookupError):
            raise web.HTTPBadRequest from None
        name, secret = (str(form.get(field, "")).strip() for field in ("name", "secret"))
        if self._signing_in >= self._house.rules.logins:
            complaint = "Too many are signing in just now. Please try again in a moment."
            return _html(sign_in_page(self._house.authentication, complaint, name), 429)
        self._signing_in += 1
        try:
            guest = await self._admitted(name, secret, self._address(request))
        finally:
            self._signing_in -= 1
        if isinstance(guest, str):
            return _html(sign_in_page(self._house.authentication, guest, name), 403)
        response = web.Response(status=303, headers={"Location": "/"})
        response.set_cookie(
            COOKIE,
            self._sessions.begin(guest),
            # With no age it ends as the browser closes, so a computer's next user gets no one's marks.
            max_age=None if has_own_code(guest) else lifetime(guest),
            httponly=True,
            samesite="Lax",
            secure=self._site.is_secure,
        )
        return response

    async def _admitted(self, name: str, secret: str, address: str) -> Guest | str:
        """Return the guest who has signed in, or else what to tell them."""
        authentication = self._house.authentication
        if secret or not authentication.open:
            admission = await authentication.admission(secret, address)
            if admission is None:
                return "That is not right. Please check it, and try again."
            if admission.person is not None:
                return admission.person
        return new_guest(name) if name else "Please give your name."

    async def _sign_out(self, request: web.Request) -> web.Response:
        token = request.cookies.get(COOKIE, "")
        self._sessions.end(token)
        if terminal := self._open.get(token):
            await terminal.say_goodbye("You have signed out.")
        response = web.Response(status=303, headers={"Location": "/"})
        response.del_cookie(COOKIE)
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        token = request.cookies.get(COOKIE, "")
        if (guest := self._guest(request)) is None:
            raise web.HTTPForbidden(text="Please sign in.")
        # Compressing each small frame would cost more time than it saves.
        socket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT_SECONDS, max_msg_size=LARGEST_MESSAGE, compress=False
        )
        await socket.prepare(request)
        columns, rows = (whole_number(request.query.get(side, "")) or 0 for side in ("width", "height"))
        terminal = PageTerminal(socket, (columns, rows))
        earlier, self._open[token] = self._open.get(token), terminal
        transport = request.transport
        self._playing.add(transport)
        try:
            if earlier is not None:
                await earlier.say_goodbye(_ELSEWHERE)
            await self._host(terminal, guest, token, self._address(request))
        finally:
            self._playing.discard(transport)
            if self._open.get(token) is terminal:
                del self._open[token]
        return socket

    async def _host(self, terminal: PageTerminal, guest: Guest, token: str, address: str) -> None:
        if refusal := self._house.refusal(teacher=guest.teacher):
            await terminal.say_goodbye(refusal, comes_back=True)
            return
        # A task of its own, since the house counts a visit for as long as its task lasts.
        visit = self._house.host(terminal, guest, address, lambda other: self._sessions.become(token, other))
        _, farewell = await asyncio.create_task(visit)
        await terminal.say_goodbye(farewell, comes_back=self._house.closing.is_set())
