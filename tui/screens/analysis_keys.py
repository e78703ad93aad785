"""The keys of the analysis board."""

from textual.binding import Binding

from tui.screens.page import EXPLAIN, EXPORT, NUMBERS, RULES

KEYS = [
    Binding("left,left_square_bracket", "do('back')", "previous", tooltip="Go one move back"),
    Binding("right,right_square_bracket", "do('on')", "next", tooltip="Go one move on"),
    Binding("m", "do('review')", "review", tooltip="Review the main line, and keep that in the tree"),
    EXPORT,
    Binding("semicolon", "comment", "comment", tooltip="Write a comment on this move"),
    Binding("asterisk", "mark", "mark", tooltip="Mark the place pointed at; a right click does so too"),
    Binding("colon", "label", "label", tooltip="Write a label on the place pointed at"),
    Binding("j", "do('next mistake')", "next mistake", tooltip="Jump to the next mistake of the review"),
    Binding("1", "do('line 1')", "add line", tooltip="Add the engine's best line; 2 and 3 add the others"),
    Binding("2", "do('line 2')", show=False),
    Binding("3", "do('line 3')", show=False),
    Binding("circumflex_accent", "do('promote')", "promote", tooltip="Make this line the main line"),
    Binding(
        "delete,backspace", "do('delete')", "delete", tooltip="Delete this move, and all that follows it"
    ),
    Binding("u", "do('undo')", "undo", tooltip="Take the last change back"),
    Binding("r", "do('redo')", "redo", tooltip="Make the undone change again"),
    Binding(
        "right_curly_bracket", "do('next line')", "other line", tooltip="Go to the next line at the last fork"
    ),
    Binding("left_curly_bracket", "do('previous line')", show=False),
    Binding("S", "do('pass')", "who moves", tooltip="Give the move to the other side"),
    Binding("slash", "type", "type", tooltip="Type a move"),
    Binding("tab", "other_side", "board", tooltip="Give the arrow keys to the board, or back to the tree"),
    Binding("h", "do('engine')", "hints", tooltip="Stop the engine and its hints, or start it"),
    Binding("G", "do('other engine')", "other engine", tooltip="Change between our engine and your own"),
    Binding("n", "play_on", "play from here", tooltip="Play this position against best"),
    EXPLAIN,
    NUMBERS,
    RULES,
]
