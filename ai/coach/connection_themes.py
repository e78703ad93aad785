"""The sentences of the connection games. An `edge` is a phrase such as "the a1-k1 edge"."""

from ai.coach.ideas import Theme
from ai.reasons import Wording
from games.connection.connection import ConnectionGame


def shortest_way(game: ConnectionGame) -> str:
    """Return the phrase for the blank `way`. The count behind it leaves rings and neutral stones aside."""
    if game.rings_win:
        return "shortest way to corners or sides"
    return "shortest way over empty cells" if game.has_neutrals else "shortest way"


WINS_AT_ONCE = Wording("wins-at-once", "{colour} can win with one more move.")
TWO_THREATS = Wording(
    "two-threats", "{other} can win at more than one cell, so {colour} must stop them all at once."
)
MUST_BLOCK = Wording(
    "must-block", "{other} threatens to win with the next move, so {colour} must stop that now."
)
CAN_CONNECT = Wording("can-connect", "One stone can give {colour} a connection that {other} can never cut.")
CONNECTED = Wording("connected", "{other}'s chain still has gaps, but {colour} can never cut it.")
STEPPED_IN = Wording(
    "stepped-in", "{other} has stepped into the bridge from {colour}'s {stone}, and threatens to cut it."
)
FAIR_OPENING = Wording("fair-opening", "A strong first stone would be swapped, so a middling one is best.")
SWAP_PAYS = Wording("swap-pays", "The first stone can be taken over, which pays if it is a strong one.")
EMPTY_BOARD = Wording(
    "empty-board", "The board is empty, and a stone near the middle has the most ways to reach the edges."
)
THREE_GOALS = Wording("three-goals", "The board is empty, and a ring, two corners or three sides will win.")
RACE = Wording(
    "race", "If nobody got in the way, {colour} would be done in {own} stones and {other} in {theirs}."
)

SWAPS = Theme("swaps", "It takes over the opening move, and hands the turn back.")
CONNECTS = Theme("connects", "{colour}'s chain then cannot be cut.", wins=True)
DOUBLE_THREAT = Theme(
    "double-threat",
    "It threatens to win at {cells}, and {other} can block only one.",
    "Look for a stone that threatens to win in two places at once.",
    wins=True,
)
_THREAT_NUDGE = "Look for a move that threatens to win with the next."
THREATENS = {
    "": Theme("threatens", "It threatens to win at {cells}.", _THREAT_NUDGE),
    "ring": Theme("threatens-ring", "It threatens to close a ring at {cells}.", _THREAT_NUDGE),
    "bridge": Theme("threatens-bridge", "It threatens to join two corners at {cells}.", _THREAT_NUDGE),
    "fork": Theme("threatens-fork", "It threatens to join three sides at {cells}.", _THREAT_NUDGE),
}
FORCES = Theme("forces", "{colour} can then win by threats alone, for instance with {moves}.", wins=True)
BLOCKS = Theme(
    "blocks-win",
    "It takes the cell where {other} would have won.",
    "Look for the cell where {other} would win.",
    "{colour} has just blocked the cell where {other} would have won.",
)
IGNORES_THREAT = Theme("ignores-threat", "It lets {other} win with the next move.", loses=True)
JOINS = Theme(
    "joins",
    "It joins {colour}'s stones at {stone} and {far_end}.",
    "Look for a cell that joins {colour}'s stones at {stone} and {far_end}.",
    "{colour} has just joined the stones at {stone} and {far_end}.",
)
JOINS_EDGE = Theme(
    "joins-edge",
    "It joins {colour}'s stone at {stone} to {edge}.",
    "Look for a cell that joins {colour}'s stone at {stone} to {edge}.",
    "{colour} has just joined the stone at {stone} to {edge}.",
)
TIES = Theme(
    "ties",
    "It ties {one} to {another}, with two ways across each gap that is left.",
    "Look for a cell that ties {one} to {another}, touching each or with two ways to reach it.",
    "{colour} has just tied {one} to {another}, with two ways across each gap.",
)
BRIDGES = Theme(
    "bridges",
    "It makes a bridge to {one}: if {other} takes one of the two cells between, {colour} takes the other.",
    "Look for a cell that makes a bridge to {one}: not touching it, but with two empty cells between.",
    "{colour} has just made a bridge from {cell} to {one}, which one stone cannot cut.",
)
TWO_WAYS = Theme(
    "two-ways",
    "It is a short jump from {one}, with two ways to join up.",
    "Look for a cell that does not touch {one}, but has two empty cells between.",
    "{colour}'s new stone at {cell} has two ways to join up with {one}.",
)
TEMPLATE = Theme(
    "holds-edge",
    "It cannot be kept from {edge}, since there is so much room between.",
    "Look for a cell in row {row} from {edge}, with plenty of empty cells between.",
    "{colour}'s new stone at {cell} has so much room that it cannot be kept from {edge}.",
)
CUTS = Theme(
    "cuts",
    "It comes between {other}'s {one} and {another}, on the only empty cell that touches both.",
    "Look for a cell that comes between {other}'s {one} and {another}.",
    "{colour} has just come between {other}'s {one} and {another}.",
)
INTRUDES = Theme(
    "intrudes",
    "It takes one of the two cells between {other}'s {one} and {another}, and threatens to take {reply} too.",
    "Look for a cell between {other}'s {one} and {another}.",
)
SLOWS = Theme(
    "slows",
    "It makes {other}'s {way} longer, from {before} more stones to {after}.",
    "Look for a cell that every {way} of {other}'s needs.",
    "{colour} has just made {other}'s {way} longer, from {before} more stones to {after}.",
)
EXTENDS = Theme(
    "extends",
    "It extends {colour}'s stone at {stone}, and brings the {way} down to {n} more stones.",
    "Look for a cell next to {stone} that shortens {colour}'s {way}.",
    "{colour} has just pushed on from {stone}, and is nearer to the goal.",
    singular="It extends {colour}'s stone at {stone}, and brings the {way} down to one more stone.",
)
CONFRONTS = Theme(
    "confronts",
    "It stands next to {other}'s stone at {stone}, on a {way} of {other}'s.",
    "Look for a cell next to {other}'s stone at {stone} that is in its way.",
    "{colour} has just stepped in the way of {other}'s stone at {stone}.",
)
IN_THE_WAY = Theme(
    "in-the-way",
    "It stands on a {way} of {other}'s, at a distance.",
    "Look for a cell on a {way} of {other}'s, not touching {other}'s stones.",
    "{colour} has just stepped onto a {way} of {other}'s, at {cell}.",
)
REACHES_EDGE = Theme(
    "reaches-edge",
    "It gives {colour} a hold on {edge}.",
    "Look for a cell that is part of {edge}.",
    "{colour} has just got a hold on {edge}.",
)
ADVANCES = Theme(
    "advances",
    "It brings {colour}'s {way} down to {n} more stones.",
    "Look for a cell on a {way} of {colour}'s.",
    singular="It brings {colour}'s {way} down to one more stone.",
)
CENTRAL = Theme(
    "central",
    "It takes the middle of the board, with room to grow on every side.",
    "Look near the middle of the board.",
    "{colour} has just taken the middle of the board, with room to grow on every side.",
)
BESIDE = Theme("beside", "It stands beside {colour}'s stone at {stone}, and adds to that group.")
APART = Theme("apart", "It starts a new group, which touches none of {colour}'s stones.")
CONVERTS = Theme(
    "converts",
    "It gains a stone in all, and {other} can no longer take {cells}.",
    "",
    "{colour} has just given up {stone} for the neutral stones at {cells}.",
)
NEUTRAL_BLOCKS = Theme("neutral-blocks", "Its neutral stone fills {cell}, where {other} would have won.")
NEUTRAL_IN_THE_WAY = Theme("neutral-in-the-way", "Its neutral stone fills {cell}, on a {way} of {other}'s.")

TRADE = Wording(
    "trade", "Trade a stone that {colour} can spare for two neutral ones. One of those is marked."
)
NEUTRAL_NUDGES = {
    NEUTRAL_BLOCKS: "Put the neutral stone where {other} would win.",
    NEUTRAL_IN_THE_WAY: "Put the neutral stone in {other}'s way.",
}
