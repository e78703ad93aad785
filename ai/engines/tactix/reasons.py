"""Why a position of Tac-Tix is safe or not: misère Nim in disguise, or a mirror."""

from collections.abc import Mapping

from ai.figures import BinaryTable, Figure, Pairing
from ai.reasons import Reason, Wording
from ai.theory.misere import Genus, tame_reasons
from games.grid.tactix import TacTix

Explanation = tuple[tuple[Reason, ...], tuple[Figure, ...]]

GROUP_VALUES = Wording("group-values", "Each group's Grundy value:")
TAME = Wording("tame", "No group is wild, so this plays like misère Nim.")
ALL_WILD = Wording("all-wild", "The counters make one wild group, so Nim's rule does not apply yet.")
WILD = Wording(
    "wild",
    "The groups at {groups} are wild, so Nim's rule does not apply yet.",
    "The group at {groups} is wild, so Nim's rule does not apply yet.",
)
MIRRORED = Wording(
    "mirrored",
    "The counters look the same upside down, and no move meets its own image. So every move has an answer.",
)
CAN_MIRROR = Wording(
    "can-mirror", "One move leaves counters that look the same upside down, and from then on mirroring wins."
)


def by_genus(game: TacTix, groups: Mapping[int, Genus | None]) -> Explanation:
    """Explain a misère position by its groups. A group whose genus is None is wild."""
    places = {group: tuple(game.grid.in_reading_order(group)) for group in groups}
    tame = {group: genus for group, genus in groups.items() if genus is not None}
    if wild := [places[group] for group in groups if group not in tame]:
        if len(groups) == 1:
            return (ALL_WILD(),), ()
        names = tuple(group[0] for group in wild)
        squares = [square for group in wild for square in group]
        return (WILD(squares, groups=names, n=len(wild)),), ()
    named = {places[group][0]: genus for group, genus in tame.items()}
    rows = tuple((name, genus.normal) for name, genus in named.items())
    table = BinaryTable(rows, GROUP_VALUES(), places=tuple(places.values()))
    return (TAME(), *tame_reasons(named)), (table,)


def by_mirror(pairing: Pairing) -> Explanation:
    return (CAN_MIRROR() if pairing.move else MIRRORED(),), (pairing,)
