"""How timelines, analyses and values show themselves in Python: as text, and as SVG in a notebook."""

from textwrap import dedent

from ai.analysis import Analysis
from ai.theory import Value
from games.records import Record
from games.timeline import Timeline
from tui.drawing.boards import drawings
from tui.drawing.canvas import Canvas
from tui.drawing.look import Look
from tui.drawing.scene import scene_of
from tui.pictures.mathematics import thermograph_shapes, value_text
from tui.pictures.picture import picture, stacked
from tui.pictures.shapes import Words
from tui.pictures.svg import as_svg

_WIDTH = 78
_LOOK = Look.of("light")


def board_text(timeline: Timeline) -> str:
    """Return the board in plain ASCII, between the game's name and the state of play."""
    look = Look.of("light", ascii=True)
    scene = scene_of(timeline)
    smallest = drawings(scene, look, _WIDTH)[-1]
    canvas = Canvas(smallest.width, smallest.height, look)
    smallest.paint(canvas, scene)
    rows = (row.rstrip() for row in canvas.as_text().plain.splitlines())
    if (result := timeline.winner) is None:
        state = f"The {timeline.to_move.label} player is to move."
    else:
        state = "The game is drawn." if result.side is None else f"The {result} player has won."
    return "\n".join([timeline.game.name, dedent("\n".join(rows)).strip("\n"), state])


def timeline_picture(timeline: Timeline) -> str:
    return picture(Record(timeline), ".svg", _LOOK)


def analysis_picture(timeline: Timeline, analysis: Analysis) -> str:
    return picture(Record(timeline, comment=str(analysis).replace("\n", " ")), ".svg", _LOOK, analysis)


def value_picture(value: Value) -> str:
    """Return a value in print, above its thermograph if it is hot."""
    text = value_text(value, _LOOK)
    plots = [thermograph_shapes(value)] if value.left_stop != value.right_stop else []
    return as_svg(stacked([Words((0, 0), text, 0.5)], *plots), text)
