"""Screens as SVG pictures, and a page that shows how two of them differ."""

from pathlib import Path
from urllib.parse import quote

import pyte
from rich.console import Console
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from screenshots.svg import elements_of, svg

DIFFERENCES = Path(__file__).parents[2] / "snapshot-differences"
_PAGE = """<!doctype html><meta charset="utf-8"><title>{name}</title>
<h2>What differs</h2>
<div style="position: relative"><img src="{before}">
<img src="{now}" style="position: absolute; left: 0; mix-blend-mode: difference"></div>
<h2>Now</h2><img src="{now}"><h2>Before</h2><img src="{before}">
"""


class Picture(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT

    def diff_lines(self, serialized_data, snapshot_data):
        yield "The screen has changed."


def picture_of(app):
    """Return the app's screen as the text of an SVG file."""
    console = Console(color_system="truecolor", force_terminal=True)
    terminal = pyte.Screen(*app.size)
    rows = (strip.render(console) for strip in app.screen._compositor.render_strips())
    pyte.Stream(terminal).feed("\r\n".join(rows))
    return svg(app.size, elements_of(terminal))


def show_difference(name, before, now):
    """Write a page with both pictures and their difference, and return its path."""
    DIFFERENCES.mkdir(exist_ok=True)
    page = DIFFERENCES / f"{name}.html"
    before, now = (f"data:image/svg+xml,{quote(picture or '')}" for picture in (before, now))
    page.write_text(_PAGE.format(name=name, before=before, now=now), encoding="utf-8")
    return page
