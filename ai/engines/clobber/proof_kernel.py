"""The hot loop of the exact solver: depth first, on a stack of its own so that it can stop anywhere."""

from ai.engines.clobber.bits_kernel import (
    beside,
    both,
    captured,
    clashes,
    count,
    either,
    lowest,
    some,
    without,
)
from ai.engines.clobber.sum_kernel import (
    ASKS_SUM,
    CHECK,
    DONE,
    FIRST_OPTION,
    FIRST_TERM,
    KEY,
    NEGATIVE,
    OPTIONS,
    OTHER,
    OWN,
    SCORE,
    TERMS,
    WINS_FIRST,
    WINS_SECOND,
    SolverArrays,
    add_term,
    simplify,
)
from ai.native.arrays import Int16Table, Int64s, Int64Table
from ai.native.compiled import kernel

OPEN = 3
WON = 4
LOST = 5
"""Outcomes for the player to move. They are numbered after the questions, which a kernel may also return."""
FRAME_COLUMNS = 4
ROW, FIRST_CHILD, END, BEGAN = range(FRAME_COLUMNS)
"""A frame's children are rows FIRST_CHILD up to END. END is 0 until they have been listed."""
DEPTH, EXPANDED = range(2)
"""The items of `progress`."""
_TRIED = -(1 << 40)
_SLOT_COLUMNS = 3
BUCKET_COLUMNS = 2 * _SLOT_COLUMNS
"""A slot holds two hashes and the effort of the proof, negated for a loss."""


@kernel(inner=True)
def _known(rows: Int64Table, row: int, values: Int16Table, table: Int64Table) -> int:
    """Return a position's outcome if its terms alone decide it or the table has it, and else OPEN."""
    if not rows[row, OWN] | rows[row, OWN + 1]:
        # Left loses if every term is at most 0, and wins if all are positive, or all but a fuzzy one.
        left_starts = left_needs_start = 0
        for term in range(FIRST_TERM, FIRST_TERM + rows[row, TERMS]):
            left_starts += values[rows[row, term], WINS_FIRST]
            left_needs_start += 1 - values[rows[row, term], WINS_SECOND]
        if not left_starts:
            return LOST
        if left_starts == rows[row, TERMS] and left_needs_start <= 1:
            return WON
    bucket = rows[row, KEY] & (len(table) - 1)
    for slot in range(0, BUCKET_COLUMNS, _SLOT_COLUMNS):
        if table[bucket, slot] == rows[row, KEY] and table[bucket, slot + 1] == rows[row, CHECK]:
            return WON if table[bucket, slot + 2] > 0 else LOST
    return OPEN


@kernel(inner=True)
def _conclude(
    rows: Int64Table, frames: Int64Table, progress: Int64s, outcome: int, table: Int64Table
) -> None:
    """Leave the deepest frame, and store its outcome. A bucket keeps its costliest proof and its latest."""
    row = frames[progress[DEPTH], ROW]
    effort = progress[EXPANDED] - frames[progress[DEPTH], BEGAN]
    progress[DEPTH] -= 1
    if not effort:
        return
    bucket = rows[row, KEY] & (len(table) - 1)
    slot = _SLOT_COLUMNS
    if effort >= abs(table[bucket, 2]):
        for column in range(_SLOT_COLUMNS):
            table[bucket, slot + column] = table[bucket, column]
        slot = 0
    table[bucket, slot] = rows[row, KEY]
    table[bucket, slot + 1] = rows[row, CHECK]
    table[bucket, slot + 2] = effort if outcome == WON else -effort


@kernel(inner=True)
def _pass_terms(rows: Int64Table, row: int, child: int, skipped: int, values: Int16Table) -> None:
    """Hand all terms but one to the other player."""
    rows[child, TERMS] = 0
    for term in range(rows[row, TERMS]):
        if term != skipped:
            rows[child, FIRST_TERM + rows[child, TERMS]] = values[rows[row, FIRST_TERM + term], NEGATIVE]
            rows[child, TERMS] += 1


@kernel(inner=True)
def _promise(rows: Int64Table, child: int, stride: int, values: Int16Table) -> int:
    """A guess at how good a position is for whoever has just moved, and how soon it can be proved."""
    theirs = (rows[child, OWN], rows[child, OWN + 1])
    ours = (rows[child, OTHER], rows[child, OTHER + 1])
    lead = count(both(ours, beside(theirs, stride))) - count(both(theirs, beside(ours, stride)))
    moves = count(clashes(ours, theirs, 1)) + count(clashes(ours, theirs, stride))
    score = 4 * lead - 3 * moves - count(either(ours, theirs))
    for term in range(FIRST_TERM, FIRST_TERM + rows[child, TERMS]):
        value = rows[child, term]
        score += 6 * (1 - values[value, WINS_FIRST] - values[value, WINS_SECOND]) - 3
    return score


@kernel(inner=True)
def _list_children(
    rows: Int64Table, frames: Int64Table, depth: int, table: Int64Table, stride: int, arrays: SolverArrays
) -> int:
    """List the moves whose outcome is open, unless one is already known to win."""
    values = arrays.values
    sums = arrays.sums
    scratch = arrays.scratch
    row = frames[depth, ROW]
    child = frames[depth, FIRST_CHILD]
    own = (rows[row, OWN], rows[row, OWN + 1])
    other = (rows[row, OTHER], rows[row, OTHER + 1])
    along = clashes(own, other, 1)
    across = (0, 0) if stride == 1 else clashes(own, other, stride)
    term = option = 0
    while True:
        if term < rows[row, TERMS]:
            value = rows[row, FIRST_TERM + term]
            if option == values[value, OPTIONS]:
                term = term + 1
                option = 0
                continue
            _pass_terms(rows, row, child, term, values)
            left = values[values[value, FIRST_OPTION + option], NEGATIVE]
            if add_term(rows, child, left, values, sums, scratch) != DONE:
                return ASKS_SUM
            after = (other, own)
            option += 1
        elif some(along):
            _pass_terms(rows, row, child, -1, values)
            after = captured(own, other, lowest(along), 1)
            along = without(along, lowest(along))
        elif some(across):
            _pass_terms(rows, row, child, -1, values)
            after = captured(own, other, lowest(across), stride)
            across = without(across, lowest(across))
        else:
            frames[depth, END] = child
            return OPEN
        question = simplify(rows, child, after[0], after[1], stride, arrays)
        if question != DONE:
            return question
        outcome = _known(rows, child, values, table)
        if outcome == LOST:
            return WON
        if outcome == OPEN:
            rows[child, SCORE] = _promise(rows, child, stride, values)
            child += 1


@kernel()
def prove(
    rows: Int64Table,
    frames: Int64Table,
    progress: Int64s,
    until: int,
    table: Int64Table,
    stride: int,
    arrays: SolverArrays,
) -> int:
    """Search on until `until` positions have been expanded. Returns the root's outcome, or a question."""
    while progress[EXPANDED] < until:
        depth = progress[DEPTH]
        outcome = OPEN
        if not frames[depth, END]:
            frames[depth, BEGAN] = progress[EXPANDED]
            outcome = _known(rows, frames[depth, ROW], arrays.values, table)
            if outcome == OPEN:
                outcome = _list_children(rows, frames, depth, table, stride, arrays)
                if outcome < OPEN:
                    return outcome
                progress[EXPANDED] += 1
        if outcome == OPEN:
            best = 0
            highest = _TRIED
            for child in range(frames[depth, FIRST_CHILD], frames[depth, END]):
                if rows[child, SCORE] > highest:
                    best = child
                    highest = rows[child, SCORE]
            if best:
                rows[best, SCORE] = _TRIED
                frames[depth + 1, ROW] = best
                frames[depth + 1, FIRST_CHILD] = frames[depth, END]
                frames[depth + 1, END] = 0
                progress[DEPTH] += 1
                continue
            outcome = LOST
        _conclude(rows, frames, progress, outcome, table)
        if outcome == LOST and depth:
            _conclude(rows, frames, progress, WON, table)
            outcome = WON
        if progress[DEPTH] < 0:
            return outcome
    return OPEN
