"""`combi-tui plugin`: check a plug-in or a lesson, list those installed, or print an example."""

from importlib.resources import files
from pathlib import Path
from textwrap import shorten

from ai.reasons import USUAL_COLOURS
from games.catalog import GAMES
from games.errors import BadOptionError, PluginError
from games.game import AnyGame, Family, Side
from games.plugin.loading import load
from games.sources import LOADED
from games.text import plain, quoted
from games.timeline import Timeline
from tui.commands.common import command_parser
from tui.plugins.admitting import admit, fault_of, name_of
from tui.plugins.finding import file_source, installed_sources, plugin_folder


def run(words: list[str]) -> int:
    parser = command_parser(
        "plugin", "Check a game or a lesson of your own. With no FILE, check all installed."
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a game.py, or a lesson.toml")
    parser.add_argument("--example", choices=("cram", "toads"), help="print a whole plug-in")
    parser.add_argument(
        "--folder", action="store_true", help="make the folder for plug-ins, and print its path"
    )
    flags = parser.parse_args(words)
    if sum(map(bool, (flags.file, flags.example, flags.folder))) > 1:
        raise BadOptionError("Give only one of FILE, --example and --folder.")
    if flags.example:
        print(files("games.plugin.examples").joinpath(f"{flags.example}.py").read_text("utf-8"), end="")
    elif flags.folder:
        plugin_folder().mkdir(parents=True, exist_ok=True)
        print(plugin_folder())
    elif flags.file:
        _check_file(flags.file)
    else:
        _check_installed()
    return 0


def _check_file(path: Path) -> None:
    if path.suffix.lower() not in (".py", ".toml") or not path.is_file():
        raise BadOptionError(f"{quoted(path.name)} is not a .py file of a game, or a .toml file of a lesson.")
    source = file_source(path)
    if source.kind == "lesson":
        # It may be about an installed game.
        admit([other for other in installed_sources() if other.kind != "lesson"])
    if fault := fault_of(source):
        raise PluginError(fault)
    print(f"{name_of(source)} passes its checks.")
    for kind in load(source):
        _show_first_moves(kind())
    if path.resolve().parent != plugin_folder().resolve():
        print(f"To install it, put it in {plain(str(plugin_folder()), 1000)}")


def _show_first_moves(game: AnyGame) -> None:
    """Print what no check can judge: whether these are the moves that the author meant."""
    print(f"\n{Timeline.of(game)}")
    for side, colour in zip(Side, USUAL_COLOURS, strict=True):
        moves = " ".join(game.moves(game.with_mover(game.start(), side)))
        print(f"{colour}'s moves here: {shorten(moves, 200, placeholder=' ...') or 'none'}")
    print()


def _check_installed() -> None:
    complaints = admit(installed_sources(), afresh=True)
    print(f"The folder for plug-ins is {plain(str(plugin_folder()), 1000)}")
    for source in LOADED:
        print(f"{name_of(source)} passes its checks.")
    keys = [key for key, game in GAMES.items() if game.family is Family.PLUGIN]
    print(f"The installed games are: {', '.join(keys)}." if keys else "No game is installed.")
    if complaints:
        raise PluginError("\n".join(complaints))
