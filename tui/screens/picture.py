"""Export the position in view as a picture."""

from ai.analysis import Analysis
from games.records import Record
from tui.pictures.picture import picture
from tui.screens.export import ExportScreen
from tui.widgets.chooser import Chooser
from tui.widgets.forms import Field


class PictureScreen(ExportScreen):
    """The export screen, with pictures for its formats."""

    def __init__(self, record: Record, analysis: Analysis | None) -> None:
        """Without an analysis, no marks are offered."""
        super().__init__(record, {".svg": "SVG picture", ".tex": "TikZ picture"})
        self._analysis = analysis
        self._marks = Chooser({"": "none", "hint": "the hint's"}, "", id="marks")

    def more_fields(self) -> list[Field]:
        return [] if self._analysis is None else [Field("Marks", self._marks)]

    def written(self) -> str:
        analysis = self._analysis if self._marks.value else None
        return picture(
            self._record, self._suffix, self.arcade.look, analysis, numbered=self.arcade.settings.numbers
        )
