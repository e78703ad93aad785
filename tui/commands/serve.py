"""`combi-tui serve`: host the arcade over SSH, and for browsers."""

import argparse
import asyncio
import base64
import logging
import os
import socket
import sys
import warnings
from collections.abc import Callable
from contextlib import AsyncExitStack
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

from ai.native.cores import usable_cores
from games.errors import GameError
from games.records.decoding import decoded
from games.text import counted, plain, quoted
from tui.commands.common import bounded, command_parser
from tui.commands.output import check_output, save_output
from tui.homework.file import load_homework
from tui.homework.gradebook import marks_csv
from tui.homework.posing import checked
from tui.homework.questions import Homework
from tui.remote.guests import GuestBook, guest_with_key
from tui.remote.house_rules import HouseRules
from tui.remote.server.class_list import enrol, names_in, teachers_code
from tui.remote.server.class_work import kept_homework, students
from tui.remote.server.listening import is_loopback
from tui.remote.server.passcode import objection_to
from tui.remote.server.results import results_csv
from tui.storage.folders import data_folder, write_whole
from tui.terminal.startup import collector_paused

if TYPE_CHECKING:
    from tui.remote.server.authentication import Authentication
    from tui.remote.server.house import House

_LARGEST_FILE = 1_000_000
_WEB_PORT = 8080
_TEACHERS_CODE = "teacher_code"


def run(words: list[str]) -> int:
    flags = _parse(words)
    folder = data_folder().absolute() / "hosting"
    exports: list[tuple[str | None, Callable[[], str]]] = [
        (flags.export_csv, lambda: results_csv(GuestBook(folder))),
        (flags.export_homework, lambda: _marks(folder, flags.homework)),
        (flags.export_standings, lambda: _standings(folder)),
    ]
    if tables := [(name, make_table()) for name, make_table in exports if name is not None]:
        _export(tables, flags.force)
        return 0
    if sys.platform == "win32":
        raise GameError("Hosting needs pseudo-terminals, so it does not run on Windows.")
    rules = HouseRules(
        not flags.no_hints, flags.max_guests, flags.engines, idle_seconds=60 * flags.idle_minutes
    )
    if flags.one_guest and (flags.homework or flags.teacher_keys or flags.web or flags.roster):
        raise GameError(
            "Homework, the teacher's desk and browsers need this server, so they cannot go with --one-guest."
        )
    if flags.one_guest:
        _become_guest(GuestBook(folder), rules)
    _check_access(flags)
    asyncio.run(_serve(flags, folder, rules))
    return 0


def _check_access(flags: argparse.Namespace) -> None:
    """Refuse to listen where others can reach, unless the flags say who may come in."""
    by_secret = flags.passcode_file is not None or flags.roster is not None
    guarded = by_secret or flags.authorized_keys is not None
    if flags.open and guarded:
        raise GameError(
            "--open lets anyone in, so it cannot go with --authorized-keys, --passcode-file or --roster."
        )
    if not (guarded or flags.open or (is_loopback(flags.host) and flags.behind_proxy is None)):
        raise GameError(
            f"Others can reach {quoted(flags.behind_proxy or flags.host)}. "
            "Give --roster, --authorized-keys, --passcode-file or --open."
        )
    web_flags = (flags.web_port, flags.certificate, flags.certificate_key, flags.behind_proxy)
    if not flags.web and any(flag is not None for flag in web_flags):
        raise GameError("Give --web too: a web port, a certificate and a proxy are for browsers.")
    if flags.web and guarded and not by_secret:
        raise GameError("A browser has no key, so with --web give --roster or --passcode-file too.")
    if flags.certificate is None and flags.certificate_key is not None:
        raise GameError("Give --certificate with --certificate-key.")
    if flags.certificate is not None and flags.behind_proxy is not None:
        raise GameError("A proxy has the certificate, so give --behind-proxy or --certificate, and not both.")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = command_parser("serve", "Host the arcade over SSH, and for browsers.")
    usual = HouseRules()
    add = parser.add_argument
    engines = min(max(usable_cores() - 1, 1), 4)
    add("--host", default="127.0.0.1", metavar="H", help="the address to listen on (default 127.0.0.1)")
    add("--port", type=bounded(0, 65535), default=2222, metavar="P", help="default 2222; 0 takes a free one")
    add("--authorized-keys", metavar="FILE", help="admit these public keys")
    add("--passcode-file", metavar="FILE", help="admit those who know the passcode in this file")
    add("--roster", metavar="FILE.csv", help="admit these pupils, each by a personal code")
    add("--new-pupils", action="store_true", help="take names like earlier ones as other pupils")
    add("--web", action="store_true", help="serve browsers too")
    add("--web-port", type=bounded(0, 65535), metavar="P", help=f"default {_WEB_PORT}; 0 takes a free one")
    add("--certificate", metavar="FILE", help="for browsers, in PEM; by default the server signs its own")
    add("--certificate-key", metavar="FILE", help="its private key, if that is in another file")
    add("--behind-proxy", metavar="https://NAME", help="browsers come through your proxy at this address")
    add("--open", action="store_true", help="admit anyone, on any address")
    add("--no-hints", action="store_true", help="turn hints off for everyone")
    add("--max-guests", type=bounded(1, 1000), default=usual.guests, metavar="N", help="default %(default)s")
    add("--engines", type=bounded(1, 64), default=engines, metavar="N", help="default %(default)s here")
    add(
        "--idle-minutes",
        type=bounded(1, 10_000),
        default=usual.idle_seconds // 60,
        metavar="N",
        help="default %(default)d",
    )
    add("--export-csv", metavar="FILE", help="write the guests' results to a file, or - for the screen")
    add("--export-homework", metavar="FILE", help="the same for the homework's marks, one row a pupil")
    add("--export-standings", metavar="FILE", help="the same for the latest tournament")
    add("--force", action="store_true", help="replace an export, or drop a changed question's marks")
    add("--homework", action="append", default=[], metavar="FILE", help="set this homework; may be repeated")
    add("--teacher-keys", metavar="FILE", help="give these public keys the teacher's desk")
    add("--one-guest", action="store_true", help="run one guest's arcade, as OpenSSH's ForceCommand")
    return parser.parse_args(words)


def _name_for_guests(host: str) -> str:
    """Return what a guest types to reach a server that listens on this address."""
    if host == "127.0.0.1":
        return "localhost"
    if host in ("0.0.0.0", "::"):
        return socket.gethostname() or host
    return plain(host)


def _text_of(name: str) -> str:
    try:
        with Path(name).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise GameError(f"Cannot read {quoted(name)}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise GameError(f"{quoted(name)} is over the limit of {_LARGEST_FILE:,} bytes.")
    return decoded(data)


def _passcode(name: str) -> str:
    lines = [line.strip() for line in _text_of(name).splitlines() if line.strip()]
    if len(lines) != 1:
        raise GameError(
            f"{quoted(name)} must hold the passcode alone on one line, and it has {len(lines)} lines."
        )
    if objection := objection_to(lines[0]):
        raise GameError(f"No guest could enter the passcode in {quoted(name)}. {objection}")
    return lines[0]


async def _serve(flags: argparse.Namespace, folder: Path, rules: HouseRules) -> None:
    with collector_paused(), warnings.catch_warnings():
        # asyncssh still imports ciphers that its own dependency has deprecated.
        warnings.simplefilter("ignore")
        from tui.remote.server.authentication import log
        from tui.remote.server.class_work import check_marks_are_kept
        from tui.remote.server.house import House
        from tui.remote.server.ssh import SshDoor

    authentication = _authentication(flags, folder)
    homework = [checked(unchecked, name) for name, unchecked in _homework(flags.homework).items()]
    if not flags.force:
        check_marks_are_kept(folder, homework)
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    async with AsyncExitStack() as doors:
        house = House(folder, authentication, rules, homework)
        ssh = SshDoor(house)
        port = await ssh.listen(flags.host, flags.port)
        doors.push_async_callback(ssh.close)
        command = f"ssh -p {port} YOURNAME@{_name_for_guests(flags.host)}"
        lines = [f"The arcade is open. Connect with: {command}"]
        lines.append(f"The host key's fingerprint is {ssh.key.get_fingerprint()}")
        lines += [f"The homework {each.title} is set." for each in homework]
        address = await _open_web_door(flags, house, doors, lines) if flags.web else ""
        if pupils := authentication.pupils:
            from tui.remote.server.slips import slips_page

            write_whole(folder / "slips.html", slips_page(pupils, command, address))
            listed = counted(len(pupils), "The roster has one pupil.", "The roster has {n} pupils.")
            lines.append(f"{listed} Print their codes from {folder / 'slips.html'}")
        # Guests are told that the arcade is closing before their doors are shut.
        doors.push_async_callback(house.close)
        print("\n".join(lines), flush=True)
        await house.until_signalled()


def _authentication(flags: argparse.Namespace, folder: Path) -> "Authentication":
    from tui.remote.server.authentication import Authentication
    from tui.remote.server.key_list import key_comments, public_keys

    authentication = Authentication()
    if flags.passcode_file is not None:
        authentication.passcode = _passcode(flags.passcode_file)
    if flags.authorized_keys is not None:
        text = _text_of(flags.authorized_keys)
        authentication.keys = public_keys(text, quoted(flags.authorized_keys))
        authentication.key_names = key_comments(text)
    if flags.teacher_keys is not None:
        authentication.teachers = public_keys(_text_of(flags.teacher_keys), quoted(flags.teacher_keys))
    if flags.roster is not None:
        names = names_in(_text_of(flags.roster), quoted(flags.roster))
        authentication.pupils = enrol(names, folder, all_are_new=flags.new_pupils)
    if flags.web:
        authentication.teachers_code = teachers_code(folder / _TEACHERS_CODE)
    return authentication


async def _open_web_door(
    flags: argparse.Namespace, house: "House", doors: AsyncExitStack, lines: list[str]
) -> str:
    """Listen for browsers, add to `lines` what the host is to be told, and return the address."""
    from tui.remote.web.door import WebDoor
    from tui.remote.web.site import site_for

    site = site_for(flags.host, house.folder, flags.certificate, flags.certificate_key, flags.behind_proxy)
    door = WebDoor(house, site)
    port = await door.listen(_WEB_PORT if flags.web_port is None else flags.web_port)
    doors.push_async_callback(door.close)
    address = site.address(port)
    lines.append(f"In a browser, open: {address}")
    if site.proxy or not is_loopback(flags.host):
        lines += _qr_code(address)
    elif flags.roster or flags.passcode_file:
        lines.append("Only this machine can reach that. For a class, add --host 0.0.0.0")
    else:
        lines.append("Only this machine can reach that. For a class, add --host 0.0.0.0 --roster FILE.csv")
    if site.proxy:
        lines.append(f"Point the proxy at http://127.0.0.1:{port}")
    if site.fingerprint:
        lines.append(
            f"Browsers warn once of its self-signed certificate, whose SHA-256 is {site.fingerprint}"
        )
    lines.append(f"For the desk, sign in with the code in {house.folder / _TEACHERS_CODE}")
    return address


def _qr_code(address: str) -> list[str]:
    import segno

    picture = StringIO()
    segno.make(address, micro=False).terminal(picture, compact=True)
    # Its blocks are the light squares, so the colours are set, whatever the terminal's own are.
    colours = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
    return [colours.format(line) for line in picture.getvalue().splitlines()]


def _homework(names: list[str]) -> dict[str, Homework]:
    """Return the homework in each file, by the file's name."""
    homework = {name: load_homework(name) for name in names}
    if len({each.id for each in homework.values()}) < len(homework):
        raise GameError("Two homework files have one title. Marks are kept by title, so give each its own.")
    return homework


def _marks(folder: Path, names: list[str]) -> str:
    """Return the marks as CSV: for the homework in these files, or else for all that has been served."""
    homework = list(_homework(names).values()) or kept_homework(folder)
    if not homework and any((folder / "homework").glob("*.toml")):
        raise GameError("The marks are kept, but their homework cannot be read. Is a plug-in missing?")
    if not homework:
        raise GameError("No homework has been served from this data folder, so there are no marks.")
    return marks_csv(homework, students(folder, homework))


def _standings(folder: Path) -> str:
    from tui.remote.server.director import latest_tournament, standings_of

    if (tournament := latest_tournament(folder)) is None:
        raise GameError("No tournament has been played from this data folder.")
    return standings_of(tournament).csv()


def _export(tables: list[tuple[str, str]], force: bool) -> None:
    """Write each table to the file that is named with it. If one name is refused, nothing is written."""
    paths = [Path(name) for name, _ in tables if name != "-"]
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise GameError("Two exports name the same file. Give each its own.")
    for path in paths:
        check_output(path, force)
    for name, table in tables:
        if name == "-":
            print(table, end="")
        else:
            # Excel reads accented names properly only after a byte-order mark.
            save_output("\N{BYTE ORDER MARK}" + table, Path(name), force)


def _become_guest(book: GuestBook, rules: HouseRules) -> None:
    """Replace this process by a guest's app. OpenSSH has let them in, and says with which key."""
    from tui.remote.server.child import app_command

    if "SSH_ORIGINAL_COMMAND" in os.environ or not os.isatty(0):
        raise GameError("Sorry, this is an arcade. It runs no commands, and needs a terminal.")
    facts = _text_of(os.environ["SSH_USER_AUTH"]).split() if "SSH_USER_AUTH" in os.environ else []
    if "publickey" not in facts:
        raise GameError("Sorry, guests are known by their public key. The host must set ExposeAuthInfo yes.")
    guest = guest_with_key(base64.b64decode(facts[facts.index("publickey") + 2]), os.environ.get("USER", ""))
    book.sign(guest)
    command, environment = app_command(guest, book.folder(guest.id), rules, os.environ, None)
    os.execve(command[0], command, environment)
