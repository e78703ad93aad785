"""The keys of the analysis board."""

from textual.binding import Binding

from tui.screens.page import COPY, EXPLAIN, EXPORT, NUMBERS, PICTURE, RULES

KEYS = [
    Binding("left,left_square_bracket", "step(-1)", "previous", tooltip="Go one move back"),
    Binding("right,right_square_bracket", "step(1)", "next", tooltip="Go one move on"),
    Binding("semicolon", "comment", "comment", tooltip="Write a comment on this move"),
    Binding("asterisk", "mark", "mark", tooltip="Mark the place pointed at; a right click does so too"),
    Binding("colon", "label", "label", tooltip="Write a label on the place pointed at"),
    Binding("m", "review", "review", tooltip="Review the main line, and keep that in the tree"),
    Binding("j", "next_mistake", "next mistake", tooltip="Jump to the next mistake of the review"),
    Binding("1", "add_line(0)", "add line", tooltip="Add the engine's best line; 2 and 3 add the others"),
    Binding("2", "add_line(1)", show=False),
    Binding("3", "add_line(2)", show=False),
    Binding("circumflex_accent", "promote", "promote", tooltip="Make this line the main line"),
    Binding("delete,backspace", "delete", "delete", tooltip="Delete this move, and all that follows it"),
    Binding("u", "undo", "undo", tooltip="Take the last change back"),
    Binding("r", "redo", "redo", tooltip="Make the undone change again"),
    Binding(
        "right_curly_bracket", "sidestep(1)", "other line", tooltip="Go to the next line at the last fork"
    ),
    Binding("left_curly_bracket", "sidestep(-1)", show=False),
    Binding("S", "switch", "who moves", tooltip="Give the move to the other side"),
    Binding("slash", "type", "type", tooltip="Type a move"),
    Binding("tab", "other_side", "board", tooltip="Give the arrow keys to the board, or back to the tree"),
    Binding("h", "engine", "hints", tooltip="Stop the engine and its hints, or start it"),
    Binding("G", "other_engine", "other engine", tooltip="Change between our engine and your own"),
    Binding("n", "play_on", "play from here", tooltip="Play this position against best"),
    EXPLAIN,
    NUMBERS,
    RULES,
    COPY,
    EXPORT,
    PICTURE,
]
