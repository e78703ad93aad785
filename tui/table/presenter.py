"""Puts a table's view together, from what its policy allows and what its narrator says."""

from dataclasses import replace
from typing import Any

from ai.analysis import Analysis
from tui.table import sayings
from tui.table.actions import Act, Response
from tui.table.help import HelpLevel
from tui.table.hint import Hint, Offer
from tui.table.narrator import Narrator
from tui.table.policy import Policy
from tui.table.services import HintMode
from tui.table.view import ALL_MOVES, BoardView, Button, Messages, PlayedMoves, Remark, TableView, Title, Turn

Offers = dict[Act, Offer]


def view_of(policy: Policy, narrator: Narrator[Any], response: Response | None) -> TableView:
    """Return what the player should see now. `response` is what came of their last action."""
    state, context = policy.state, policy.context
    offers = {
        act: Offer(action.label, narrator.warning(action.cost) if action.cost else "")
        for act, action in policy.actions().items()
    }
    ending = narrator.ending() if context.browsed is None else None
    is_in_play = state.result is None and Act.ONWARD not in offers
    return TableView(
        state=state,
        title=Title(narrator.heading(), narrator.status(), state.timeline if is_in_play else None),
        board=replace(_board(policy), is_still=policy.context.services.is_crowded),
        hint=None if ending else _hint(policy, narrator, offers),
        notes=tuple(narrator.notes()),
        messages=_messages(policy, narrator, offers, response),
        ending=ending,
        moves=PlayedMoves(state.timeline, context.state_in_view.timeline.ply, context.report),
        actions=offers,
        question=policy.question,
    )


def turn_in_view(policy: Policy) -> Turn:
    """Return the position on the board: the one in play, unless another is being looked at."""
    other = policy.adviser.help.line or policy.context.browsed
    return policy.turn() if other is None else Turn(other, open=False)


def _board(policy: Policy) -> BoardView:
    turn, adviser = turn_in_view(policy), policy.adviser
    is_over = policy.context.state_in_view.result is not None
    if is_over or policy.hint_mode is HintMode.OFF or policy.explanation == "none":
        return BoardView(turn)
    if policy.objection:
        return BoardView(turn, reply=adviser.analysis.recommended if adviser.analysis else None)
    shows_working = policy.shows_working or policy.explanation == "figures"
    # The analysis is not of a position along a line, nor of a try that is being judged.
    if turn.timeline != policy.context.state_in_view.timeline or adviser.analysis is None:
        return BoardView(turn, Analysis(), shows_working=shows_working)
    return BoardView(turn, adviser.analysis, _moves_shown(policy), adviser.help, shows_working=shows_working)


def _moves_shown(policy: Policy) -> int:
    if not policy.is_players_turn or policy.context.browsed is not None:
        return 0
    if policy.hint_mode is HintMode.FULL:
        return ALL_MOVES
    return 1 if policy.adviser.help.level >= HelpLevel.MOVE else 0


def _hint(policy: Policy, narrator: Narrator[Any], offers: Offers) -> Hint | None:
    context = policy.context
    if context.state_in_view.result is not None:
        return None
    offer = offers.get(Act.HINT) if context.browsed is None else None
    if policy.explanation == "none":
        return Hint(policy.state, None, HintMode.OFF, offer=offer)
    return Hint(
        context.state_in_view,
        policy.adviser.analysis,
        policy.hint_mode,
        policy.adviser.help,
        picks=context.entry.picks,
        offer=offer,
        when_off=narrator.no_hints_note(),
        offers_moves=policy.is_players_turn and context.browsed is None,
        judges_pointed=policy.shows_refutations,
        is_earlier=context.browsed is not None,
        working="open" if policy.shows_working else "folded",
        figures_only=policy.explanation == "figures",
        explains_terms=policy.referee.untouched,
        objection=policy.objection,
    )


def _messages(policy: Policy, narrator: Narrator[Any], offers: Offers, response: Response | None) -> Messages:
    context, help = policy.context, policy.adviser.help
    offered = [Act.EARLIER, Act.LATER, Act.PLAY_ON, Act.RETURN]
    if help.line is not None:
        news = [Remark(sayings.along_line(policy.state, help.line, whole=help.line_is_whole))]
        kind = "Best play. The game is unchanged." if help.line_is_proved else "An estimate of best play."
        prompt = Remark(kind, "accent")
    elif context.browsed is not None:
        news = [Remark(sayings.last_move(replace(context.state_in_view, remark="")))]
        where = f"Move {context.browsed.ply} of {policy.state.timeline.ply}"
        prompt = Remark(where if context.browsed.ply else "The start", "accent")
    else:
        news, prompt, offered = narrator.news(), _prompt(policy, narrator), policy.buttons()
    if response is not None:
        prompt = Remark(narrator.response(response), "accent")
    shown = turn_in_view(policy).timeline
    tells_last_move = shown.ply > 0 and policy.may_browse
    buttons = tuple(Button(act, offers[act].label) for act in offered if act in offers)
    pick_button = next(iter(context.entry.step.buttons.values()), "") if context.entry.step else ""
    return Messages(tuple(news), prompt, shown if tells_last_move else None, buttons, pick_button)


def _prompt(policy: Policy, narrator: Narrator[Any]) -> Remark:
    """Return what to do next, or what a click on the place under the pointer would do."""
    entry, timeline = policy.context.entry, policy.state.timeline
    game, position = timeline.game, timeline.position
    if entry.refusal and policy.state.result is None:
        return Remark(entry.refusal, "bad", bold=True)
    if entry.previewed and entry.is_tapped:
        return Remark(f"Tap again to play. {game.spelt_out(position, entry.previewed)}", "accent")
    if entry.previewed:
        return Remark(game.spelt_out(position, entry.previewed))
    if entry.step and entry.pointed in entry.step.picks:
        half = game.half_spelt_out(position, (*entry.picks, entry.pointed))
        if half:
            return Remark(half)
    prompt = narrator.prompt() or Remark(entry.step.prompt if entry.step else "")
    if entry.pointed and game.view(position).names_places:
        return prompt._replace(text=f"This is {entry.pointed}. {prompt.text}")
    return prompt
