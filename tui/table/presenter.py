"""Puts a table's view together, from what its policy allows and what its narrator says."""

from typing import Any

from ai.analysis import Analysis
from tui.table import sayings
from tui.table.actions import Act, Response
from tui.table.help import Help, HelpLevel
from tui.table.hint import Hint
from tui.table.narrator import Narrator
from tui.table.policy import Policy
from tui.table.services import HintMode
from tui.table.view import ALL_MOVES, BoardView, Button, Messages, Remark, TableView, Title, Turn


def view_of(policy: Policy, narrator: Narrator[Any], response: Response | None) -> TableView:
    """Return what the player should see now. `response` is what came of their last action."""
    state = policy.state
    labels = {act: action.label for act, action in policy.actions().items()}
    ending = narrator.ending()
    is_in_play = state.result is None and Act.ONWARD not in labels
    return TableView(
        state=state,
        title=Title(narrator.heading(), narrator.status(), state.timeline if is_in_play else None),
        board=_board(policy, has_ending=ending is not None),
        hint=_hint(policy, narrator),
        notes=tuple(narrator.notes()),
        messages=_messages(policy, narrator, labels, response),
        ending=ending,
        actions=labels,
    )


def turn_in_view(policy: Policy) -> Turn:
    """Return the position on the board: the one in play, unless a line is being looked at."""
    line = policy.adviser.help.line
    return policy.turn() if line is None else Turn(line, open=False)


def _board(policy: Policy, *, has_ending: bool) -> BoardView:
    turn, adviser = turn_in_view(policy), policy.adviser
    if policy.hint_mode is HintMode.OFF:
        return BoardView(turn)
    # The analysis is of the position in play, and the ending's card hides the words that explain the marks.
    if turn.timeline != policy.state.timeline or has_ending:
        return BoardView(turn, Analysis(), help=Help(paths=adviser.help.paths))
    return BoardView(turn, adviser.analysis or Analysis(), _moves_shown(policy), adviser.help)


def _moves_shown(policy: Policy) -> int:
    if not policy.state.human_to_move:
        return 0
    if policy.hint_mode is HintMode.FULL:
        return ALL_MOVES
    return 1 if policy.adviser.help.level >= HelpLevel.MOVE else 0


def _hint(policy: Policy, narrator: Narrator[Any]) -> Hint | None:
    if policy.explanation == "none":
        return None
    return Hint(
        policy.state,
        policy.adviser.analysis,
        policy.hint_mode,
        policy.adviser.help,
        when_off=narrator.no_hints_note(),
        figures_only=policy.explanation == "figures",
    )


def _messages(
    policy: Policy, narrator: Narrator[Any], labels: dict[Act, str], response: Response | None
) -> Messages:
    help, step = policy.adviser.help, policy.context.entry.step
    if help.line is not None:
        where = sayings.along_line(policy.state, help.line, whole=help.line_is_whole)
        kind = "Best play. The game is unchanged." if help.line_is_proved else "An estimate of best play."
        news, prompt = [Remark(where, "accent", bold=True)], Remark(kind, "muted")
        offered = [Act.LINE_BACK, Act.LINE_ON]
    else:
        news, prompt = narrator.news(), _prompt(policy, narrator)
        offered = policy.buttons()
    if response is not None:
        prompt = Remark(narrator.response(response), "accent")
    buttons = tuple(Button(act, labels[act]) for act in offered if act in labels)
    pick_button = next(iter(step.buttons.values()), "") if step else ""
    return Messages(tuple(news), prompt, buttons, pick_button)


def _prompt(policy: Policy, narrator: Narrator[Any]) -> Remark:
    """Return what to do next, or what the move under the pointer would do."""
    entry, timeline = policy.context.entry, policy.state.timeline
    game = timeline.game
    if entry.refusal and policy.state.result is None:
        return Remark(entry.refusal, "bad", bold=True)
    if entry.previewed:
        return Remark(game.spelt_out(timeline.position, entry.previewed))
    prompt = narrator.prompt() or Remark(entry.step.prompt if entry.step else "", "muted")
    if entry.pointed and game.view(timeline.position).names_places:
        return prompt._replace(text=f"This is {entry.pointed}. {prompt.text}")
    return prompt
