"""The box in which a comment is written."""

from textual.widgets import TextArea

REACH = 1500
"""How many characters on each side of the cursor are loaded."""
_MARGIN = REACH // 3


class CommentEditor(TextArea):
    """Holds only the part of a long comment that is near the cursor, and moves that part along with it.

    A TextArea wraps and draws a whole paragraph at each key, which takes seconds for the longest.
    """

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._before = ""
        self._after = ""

    @property
    def comment(self) -> str:
        """The whole comment."""
        return self._before + self.text + self._after

    def edit_comment(self, comment: str) -> None:
        """Start on a comment, with the cursor at its end."""
        self._load_around(comment, len(comment))

    def _load_around(self, comment: str, cursor: int) -> None:
        start = max(cursor - REACH, 0)
        end = cursor + REACH
        self._before = comment[:start]
        self._after = comment[end:]
        lines_to_cursor = comment[start:cursor].split("\n")
        with self.prevent(TextArea.Changed, TextArea.SelectionChanged):
            self.load_text(comment[start:end])
            self.move_cursor((len(lines_to_cursor) - 1, len(lines_to_cursor[-1])))

    def on_text_area_selection_changed(self) -> None:
        if not self.selection.is_empty:
            return
        cursor = len(self.get_text_range((0, 0), self.cursor_location))
        length = len(self.text)
        nears_start = self._before and cursor < _MARGIN
        nears_end = self._after and length - cursor < _MARGIN
        if nears_start or nears_end or length > 3 * REACH:
            self._load_around(self.comment, len(self._before) + cursor)
