"""Why a position of Tac-Tix is safe or not: misère Nim in disguise, or a mirror."""

from collections.abc import Mapping

from ai.core.figures import BinaryTable, Figure, Pairing
from ai.core.reasons import Reason, Wording
from ai.engines.tactix.tame import Genus, genus_of_sum
from games.grid.tactix import TacTix

Explanation = tuple[tuple[Reason, ...], tuple[Figure, ...]]

AS_HEAPS = Wording("as-heaps", "Each group, and the heap that it plays like:")
TAME = Wording("tame", "No group is wild, so this plays like misère Nim.")
FIRM = Wording("tame-firm", "As in Nim, only an XOR of 0 is safe, and it is {xor}.")
FICKLE = Wording(
    "tame-fickle",
    "Every group plays like single counters, and the last one loses. "
    "So only an XOR of 1 is safe, and it is {xor}.",
)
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
    places = {group: tuple(game.grid.in_reading_order(group)) for group in groups}
    tame = {group: genus for group, genus in groups.items() if genus is not None}
    if wild := [places[group] for group in groups if group not in tame]:
        names = tuple(group[0] for group in wild)
        return (WILD(sum(wild, ()), groups=names, n=len(wild)) if len(groups) > 1 else ALL_WILD(),), ()
    total = genus_of_sum(tame.values())
    rows = tuple((places[group][0], genus.normal) for group, genus in tame.items())
    table = BinaryTable(rows, AS_HEAPS(), places=tuple(places.values()))
    return (TAME(), (FICKLE if total.fickle else FIRM)(xor=total.normal)), (table,)


def by_mirror(pairing: Pairing) -> Explanation:
    return (CAN_MIRROR() if pairing.move else MIRRORED(),), (pairing,)
