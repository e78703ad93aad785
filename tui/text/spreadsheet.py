"""Text that is safe to put in a CSV cell."""

import csv
import io
from collections.abc import Iterable

_FORMULA_SIGNS = ("=", "+", "-", "@")


def inert(cell: str) -> str:
    """Return the cell in a form that no spreadsheet takes for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Return the rows as CSV, with every cell made inert."""
    file = io.StringIO()
    csv.writer(file).writerows([inert(str(cell)) for cell in row] for row in rows)
    return file.getvalue()
