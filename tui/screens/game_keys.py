"""The keys at a table. Its policy says which of them work."""

from textual.binding import Binding

from tui.screens.page import EXPORT, NUMBERS, RULES
from tui.table.actions import Act


def _key(key: str, act: Act, label: str, tooltip: str, *, priority: bool = False) -> Binding:
    return Binding(key, f"do('{act}')", label, tooltip=tooltip, priority=priority)


KEYS = [
    _key("enter", Act.ONWARD, "next", "Go on to what comes next", priority=True),
    _key("enter", Act.CARRY_ON, "play on", "Keep the move that the coach objects to", priority=True),
    _key("enter", Act.CHECK, "check", "Check what you have marked", priority=True),
    _key("u", Act.UNDO, "undo", "Take back to your last turn"),
    _key("u", Act.TAKE_BACK, "undo", "Ask to take your move back, or allow that"),
    _key("x", Act.RESIGN, "resign", "Resign this game"),
    _key("z", Act.REFUSE, "refuse", "Refuse the take-back"),
    _key("r", Act.REDO, "redo", "Play the undone moves again"),
    _key("h", Act.HINT, "hint", "Get help in steps: a nudge, the move, the line"),
    _key("h,H", Act.VOTE, "hint", "Vote for hints; they come on if both players do"),
    _key("H", Act.TOGGLE_HINTS, "hide hints", "Hide who is winning, or show it again"),
    _key("C", Act.TOGGLE_COACH, "coach", "Turn the coach off or on"),
    _key("w", Act.WORKING, "working", "Fold or unfold the working"),
    _key("e", Act.EXPLAIN, "explain", "Read the hint and its working at full width"),
    Binding("tab", "point", "point", tooltip="Light the next place that the hint speaks of", priority=True),
    _key("m", Act.HISTORY, "moves", "Review the moves so far"),
    _key("left_square_bracket", Act.EARLIER, "earlier", "Look at the position one move earlier"),
    _key("right_square_bracket", Act.LATER, "later", "Look at the position one move later"),
    _key("enter", Act.PLAY_ON, "play from here", "Play on from the position in view", priority=True),
    RULES,
    Binding("T", "glossary", "terms", tooltip="Read what the words of the theory mean"),
    _key("slash", Act.TYPE, "type", "Type a move"),
    _key("n", Act.AGAIN, "new game", "Start a new game with the same rules"),
    _key("n", Act.RESTART, "start again", "Go back to the first position"),
    _key("n", Act.REMATCH, "rematch", "Offer or accept a rematch, with the sides changed"),
    _key("N", Act.NEXT_LEVEL, "next level", "Go on to a stronger opponent"),
    _key("j", Act.RETRY, "try again", "Look for a better move than each mistake"),
    _key("l", Act.LESSON, "lesson", "Open the lesson on this"),
    _key("1", Act.SAY_MOVER, "the one to move", "The player to move wins"),
    _key("2", Act.SAY_OTHER, "the other", "The player who is not to move wins"),
    _key("S", Act.SWITCH, "switch sides", "Change places with your opponent"),
    _key("P", Act.PAUSE, "pause", "Pause or resume the computer"),
    _key("G", Act.STAND_IN, "other engine", "Let best take the outside engine's place"),
    _key("f", Act.ANALYSE, "analyse", "Open the analysis board, to try lines and keep notes"),
    _key("d", Act.TREE, "tree", "Open the decision tree from this position"),
    NUMBERS,
    Binding("minus", "shrink(1)", "smaller", tooltip="Draw the board smaller"),
    Binding("plus", "shrink(-1)", "larger", tooltip="Draw the board larger"),
    EXPORT,
    Binding("b", "button", show=False),
]
KEY_FOR = {
    act: binding.key.split(",")[0] for act in Act for binding in KEYS if binding.action == f"do('{act}')"
} | {Act.RETURN: "escape"}
