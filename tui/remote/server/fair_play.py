"""What each connection may ask of the engines. It follows from all that its guest is doing."""

import pickle

from ai.worker.protocol import Start
from tui.remote.messages import Access, Permit
from tui.remote.server.roster import Member, Roster
from tui.remote.server.shared_game import SharedGame
from tui.remote.server.tables import Tables

_IN_A_TOURNAMENT = "There is no analysis during a tournament game."
_IN_A_GAME = "There is no analysis during your game against a guest. F4 lists that game."
_WATCHING = "There is no analysis while you watch a game that has no hints."
_ON_A_QUESTION = "There is no analysis while you are on a question without help."
_HINTS_OFF = "The host has turned hints off."


def permit_for(member: Member, roster: Roster, tables: Tables, *, hints: bool) -> Permit:
    mine = roster.of(member.guest.id)
    if why := _game_without_hints(member.guest.id, mine, roster, tables, hints):
        return Permit(Access.NOTHING, why)
    if any(it.unaided for it in mine):
        return Permit(Access.HOMEWORK if member.unaided else Access.NOTHING, _ON_A_QUESTION)
    return Permit() if hints else Permit(Access.PLAY, _HINTS_OFF)


def _game_without_hints(guest: str, mine: list[Member], roster: Roster, tables: Tables, hints: bool) -> str:
    for id, game in sorted(tables.games.items(), key=lambda it: not it[1].event):
        if not game.over and not (hints and game.hints_agreed):
            is_open = any(id in it.tables for it in mine)
            if guest in game.guests and (is_open or _is_live(game, roster)):
                return _IN_A_TOURNAMENT if game.event else _IN_A_GAME
            if is_open:
                return _WATCHING
    return ""


def _is_live(game: SharedGame, roster: Roster) -> bool:
    """Leaving the board does not lift the ban. But an opponent who has gone for good must not hold it."""
    return bool(game.event) or game.table.state.ticking_since is not None or all(map(roster.of, game.guests))


def refusal(permit: Permit, start: Start, *, is_calculation: bool) -> str:
    if permit.access is Access.HOMEWORK and not is_calculation:
        from ai.worker import Choose
        from tui.homework.judging import JudgeValue

        return "" if isinstance(pickle.loads(start.task), Choose | JudgeValue) else permit.why
    return "" if permit.access is Access.PLAY and not is_calculation else permit.why
