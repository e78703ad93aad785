"""Between a table and the record of its game."""

from dataclasses import replace

from ai.outside.names import is_outside
from games.records import Participant, Record
from tui.table.state import COMPUTERS, HUMAN, Seat, TableState, named


def state_of(record: Record) -> TableState:
    """Return the state of a recorded game. A player whom this version does not know becomes a person."""
    first, second = (
        Seat(who.player if who.player in COMPUTERS or is_outside(who.player) else HUMAN, who.name)
        for who in record.players
    )
    seats = named((first, second))
    return TableState(
        record.timeline,
        seats,
        record.resigned,
        comment=record.comment,
        notes=record.notes,
        defeat=record.defeat,
        clock=record.clock,
    )


def record_of(state: TableState) -> Record:
    """Return the record of a game, without the names that were made up for the screen, such as You."""
    usual = named((replace(state.seats[0], name=""), replace(state.seats[1], name="")))
    first, second = (
        Participant(seat.player, "" if seat.name == plain.name else seat.name)
        for seat, plain in zip(state.seats, usual, strict=True)
    )
    return Record(
        state.timeline,
        (first, second),
        state.resigned,
        state.comment,
        notes=state.notes,
        defeat=state.defeat,
        clock=state.clock,
    )
