"""The keys at a table. Its policy says which of them work."""

from dataclasses import replace

from textual.binding import Binding

from tui.screens.page import ANALYSE, COPY, EXPLAIN, EXPORT, HELP, NUMBERS, PICTURE, RULES, TREE
from tui.table.actions import Act

KEYS = [
    Binding("enter", "do('onward')", "next", tooltip="Go on to what comes next", priority=True),
    Binding("u", "do('undo')", "undo", tooltip="Take back to your last turn"),
    Binding("u", "do('take_back')", "take back", tooltip="Ask to take your move back, or allow that"),
    Binding("z", "do('refuse')", "refuse", tooltip="Refuse the take-back"),
    Binding("r", "do('redo')", "redo", tooltip="Play the undone moves again"),
    Binding("P", "do('pause')", "pause", tooltip="Pause or resume the computer"),
    Binding("G", "do('stand_in')", "other engine", tooltip="Let best take the outside engine's place"),
    Binding("h", "do('hints')", "hints", tooltip="Change the hints: off, analysis or full"),
    Binding("h", "do('vote')", "hints", tooltip="Vote for hints; they come on if both players do"),
    Binding("m", "do('history')", "moves", tooltip="Step through the moves so far"),
    RULES,
    Binding("slash", "do('type')", "type", tooltip="Type a move"),
    replace(HELP, action="do('reveal')"),
    Binding(
        "right_square_bracket",
        "do('line_on')",
        "line",
        tooltip="Step along the best line, without playing it",
    ),
    Binding("left_square_bracket", "do('line_back')", "line back", tooltip="Step back along the line"),
    replace(EXPLAIN, action="do('explain')"),
    Binding("c", "do('paths')", "paths", tooltip="Show or hide each side's shortest connection"),
    Binding("n", "do('again')", "new game", tooltip="Start a new game with the same rules"),
    Binding("n", "do('restart')", "start again", tooltip="Go back to the first position"),
    Binding("n", "do('rematch')", "rematch", tooltip="Offer or accept a rematch, with the sides changed"),
    Binding("1", "do('say_mover')", "the one to move", tooltip="The player to move wins"),
    Binding("2", "do('say_other')", "the other", tooltip="The player who is not to move wins"),
    Binding("N", "do('next_level')", "next level", tooltip="Go on to a stronger opponent"),
    Binding("x", "do('resign')", "resign", tooltip="Resign this game"),
    Binding("S", "do('switch')", "switch sides", tooltip="Change places with your opponent"),
    replace(ANALYSE, action="do('analyse')"),
    replace(TREE, action="do('tree')"),
    NUMBERS,
    Binding("minus", "shrink(1)", "smaller", tooltip="Draw the board smaller"),
    Binding("plus", "shrink(-1)", "larger", tooltip="Draw the board larger"),
    COPY,
    EXPORT,
    PICTURE,
    Binding("b", "button", show=False),
]
KEY_FOR = {act: binding.key for act in Act for binding in KEYS if binding.action == f"do('{act}')"}
