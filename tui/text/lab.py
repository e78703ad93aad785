"""The results of the strategy lab's round robins, as tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.table import Table
from rich.text import Text

from ai.study.match import Effort, PlayedGame, RoundRobin, Standing
from games.errors import GameError
from games.game import AnyGame, Side
from games.options import Setting
from tui.drawing.palettes import Palette


@dataclass
class Run:
    """One round robin, with the games that have been played so far."""

    robin: RoundRobin
    played: list[PlayedGame] = field(default_factory=list)

    def standing(self, player: str, side: Side, opponent: str | None = None) -> Standing:
        """Return how a player has done on one side, against one opponent or else all."""
        games = [
            game
            for pairing, game in zip(self.robin.schedule, self.played, strict=False)
            if pairing[side] == player and opponent in (None, pairing[side.other])
        ]
        return Standing.of(side, games)

    def effort(self, player: str) -> Effort:
        return sum((self.standing(player, side).effort for side in Side), Effort())


def _is_in_name(game: AnyGame, option: str, usual: Setting) -> bool:
    """Return whether the game's name would be different with this option at its usual value."""
    try:
        return type(game)(**game.settings | {option: usual}).name != game.name
    except GameError:
        return False


def game_label(game: AnyGame) -> str:
    """Return the game's name, with the changed options that the name does not show."""
    usual = type(game)().settings
    changed = [
        f"{game.options[name].label.lower()}: {_in_words(value)}"
        for name, value in game.settings.items()
        if value != usual[name] and not _is_in_name(game, name, usual[name])
    ]
    return ", ".join([game.name, *changed])


def _in_words(setting: Setting) -> str:
    if isinstance(setting, bool):
        return "yes" if setting else "no"
    return setting


def _table(title: str, palette: Palette) -> Table:
    return Table(
        title=Text(title, "bold"),
        title_justify="left",
        box=None,
        padding=(0, 1, 0, 0),
        header_style=palette.muted,
    )


def _score(standing: Standing, palette: Palette) -> Text:
    if not standing.games:
        return Text("-", palette.faint)
    score = f"{standing.wins}/{standing.games}"
    not_won = standing.games - standing.wins
    if standing.wins == not_won:
        return Text(score)
    return Text(score, palette.good if standing.wins > not_won else palette.bad)


def results_table(run: Run, palette: Palette) -> Table:
    """Return each player's wins as the first mover, against each opponent."""
    players = run.robin.players
    table = _table("Wins of whoever moved first", palette)
    table.add_column("First \\ second", no_wrap=True)
    for heading in (*players, "all"):
        table.add_column(heading, justify="right", min_width=5)
    for player in players:
        standings = (run.standing(player, Side.FIRST, opponent) for opponent in (*players, None))
        table.add_row(player, *(_score(standing, palette) for standing in standings))
    return table


def costs_table(runs: Sequence[Run], palette: Palette) -> Table:
    """Return each strategy's wins and cost in every run. Its runs stand together, to be compared."""
    table = _table("Wins by side, and the cost of a move, in every run", palette)
    table.add_column("Strategy", no_wrap=True)
    table.add_column("Game", overflow="fold")
    for heading in ("Limit", "First", "Second", "Time ms", "Positions"):
        table.add_column(heading, justify="right", no_wrap=True)
    for player in dict.fromkeys(player for run in reversed(runs) for player in run.robin.players):
        for run in runs:
            if (effort := run.effort(player)).moves:
                table.add_row(
                    player,
                    Text(game_label(run.robin.opening.game)),
                    f"{run.robin.limits.seconds:g} s",
                    *(_score(run.standing(player, side), palette) for side in Side),
                    f"{effort.seconds_a_move * 1000:,.2f}",
                    f"{effort.examined_a_move:,.0f}",
                    style=None if run is runs[-1] else palette.muted,
                )
    return table


def game_row(pairing: tuple[str, str], game: PlayedGame) -> str:
    """Return one game's line in the list of games to replay."""
    score = {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "draw"}[game.winner.side]
    return f"{game.number:>4} {pairing[0]:>6} {score:^4}{pairing[1]:6} {len(game.moves):>3} moves"
