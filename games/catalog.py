"""The registry of games."""

from games.connection.atoll import Atoll
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.connection.nex import Nex
from games.connection.pex import Pex
from games.connection.y import Y
from games.errors import BadOptionError
from games.game import AnyGame
from games.grid.chomp import Chomp
from games.grid.clobber import Clobber
from games.grid.domineering import Domineering
from games.grid.tactix import TacTix
from games.hackenbush import Hackenbush
from games.heaps.coins import Coins
from games.heaps.kayles import Kayles
from games.heaps.nim import Nim
from games.heaps.sigma import Sigma
from games.heaps.subtraction import Subtraction
from games.heaps.wythoff import Wythoff
from games.sums.sum import Sum
from games.text import quoted

_IN_MENU_ORDER: tuple[type[AnyGame], ...] = (
    Nim,
    Coins,
    Subtraction,
    Kayles,
    Wythoff,
    Sigma,
    TacTix,
    Chomp,
    Clobber,
    Domineering,
    Hackenbush,
    Sum,
    Hex,
    Y,
    Havannah,
    Pex,
    Atoll,
    Nex,
)
GAMES = {game.key: game for game in _IN_MENU_ORDER}
"""Every game's class, by its name on the command line. Plug-ins add theirs."""


def game_titles() -> dict[str, str]:
    """Return each game's title by its key."""
    return {key: game.title for key, game in GAMES.items()}


def game_key(name: str) -> str:
    """Return the key that a typed name stands for: `Tac-Tix` is `tactix`."""
    return name.lower().replace("-", "")


def game_class(name: str) -> type[AnyGame]:
    """Return the game of this name, or raise an error that lists the games."""
    if game_key(name) not in GAMES:
        raise BadOptionError(
            f"There is no game {quoted(name)}, and no plug-in for it. The games are {', '.join(GAMES)}."
        )
    return GAMES[game_key(name)]


def create(key: str, /, **settings: object) -> AnyGame:
    """Return a game by its name on the command line: `create("nim", heaps=[3, 4, 5], misere=True)`."""
    return game_class(key)(**settings)
