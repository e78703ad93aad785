"""Text that is safe to put in a CSV cell."""

_FORMULA_SIGNS = ("=", "+", "-", "@")


def inert(cell: str) -> str:
    """The cell in a form that no spreadsheet takes for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell
