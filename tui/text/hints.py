"""What the hint panel says: a verdict in plain words, and then why."""

from collections.abc import Iterable

from rich.text import Text

from ai.analysis import Analysis, Outcome, Rating, Stage
from ai.engines.registry import sketch
from ai.reasons import Reason
from tui.drawing.hint_marks import RANKED_MOVES
from tui.drawing.look import PLAIN_LOOK, Look
from tui.table import sayings
from tui.table.help import HelpLevel
from tui.table.hint import Hint
from tui.table.services import HintMode
from tui.text.figures import chance_bar, draw_figure
from tui.text.verdicts import colour_of, percent, safety, winner


def hint_text(hint: Hint, look: Look, width: int, *, brief: bool = False) -> Text:
    palette, analysis = look.palette, hint.analysis
    if hint.state.result is not None:
        ending = Text(sayings.status(hint.state), f"bold {palette.accent}")
        return Text("\n\n").join([ending, Text(sayings.why_it_ended(hint.state))])
    if hint.mode is HintMode.OFF:
        return Text(hint.when_off, palette.muted)
    if analysis is None:
        return Text("Looking at the position...", palette.muted)
    see_reasons = Text.assemble(("Press e for the reasons.", palette.muted), meta={"key": "e"})
    if hint.mistake:
        verdict = Text.assemble((hint.mistake, f"bold {palette.bad}"))
        return _paragraphs([verdict, see_reasons if brief else before_mistake(analysis, look, width)])
    figures = analysis.shown_figures(with_moves=hint.shows_moves and hint.state.human_to_move)
    if hint.figures_only:
        drawn = _after_preview(hint, look, width) or [draw_figure(it, look, width) for it in figures]
        return Text("\n\n").join(drawn)
    parts = [_verdict(hint, analysis, look, width), _moves(hint, analysis, look, width)]
    if brief:
        parts.append(see_reasons)
    else:
        # Along a line, the figures of the game's own position would not fit the board.
        grounds = (
            []
            if hint.help.line
            else [*(draw_figure(figure, look, width) for figure in figures), _said(analysis.reasons, look)]
        )
        parts += _after_preview(hint, look, width) or grounds
        parts.append(Text(_gloss(analysis, look), palette.muted))
    return _paragraphs(parts)


def before_mistake(earlier: Analysis, look: Look = PLAIN_LOOK, width: int = 60) -> Text:
    """The figures and reasons of the position that a mistake spoilt, which no board shows."""
    figures = earlier.shown_figures(with_moves=True)
    parts = [draw_figure(figure, look, width, beside_board=False) for figure in figures]
    grounds = _paragraphs([*parts, _said(earlier.reasons, look)])
    return Text.assemble("The position before:\n" if grounds else "", grounds)


def _said(reasons: Iterable[Reason], look: Look, style: str = "") -> Text:
    return Text(" ".join(reason.worded(look.colours) for reason in reasons), style)


def _paragraphs(parts: list[Text]) -> Text:
    return Text("\n\n").join(part for part in parts if part)


_OUTCOME_GLOSS: dict[Outcome | None, str] = {
    Outcome.WIN: "Unsafe: the next player to move can win.",
    Outcome.LOSS: "Safe: the previous player can win.",
}
_CLASS_GLOSS = {
    "N": "Unsafe, or N: the next player to move can win.",
    "P": "Safe, or P: the previous player can win.",
    "L": "Class L: Left, who is {left}, can win whoever moves.",
    "R": "Class R: Right, who is {right}, can win whoever moves.",
}


def _gloss(analysis: Analysis, look: Look) -> str:
    """What the verdict's term means."""
    if analysis.outcome_class is None:
        return _OUTCOME_GLOSS.get(analysis.outcome, "")
    left, right = look.colours
    return _CLASS_GLOSS[analysis.outcome_class].format(left=left, right=right)


def _verdict(hint: Hint, analysis: Analysis, look: Look, width: int) -> Text:
    palette, state = look.palette, hint.state
    mover = state.timeline.to_move
    if analysis.outcome is Outcome.DRAW:
        return Text.assemble(("Best play is a draw", "bold"), ("\nproved", palette.muted))
    if analysis.outcome and (ahead := winner(state.timeline, analysis.outcome)) is not None:
        tone = colour_of(state.timeline, ahead, look)
        verdict = Text.assemble(
            (sayings.WINNING.about(state, ahead), f"bold {tone}"),
            (f"\nproved: {safety(analysis.outcome, analysis.outcome_class)}", palette.muted),
        )
        if analysis.whoever_moves is not None:
            verdict.append("\n" + sayings.WINS_ANYWAY.about(state, analysis.whoever_moves), tone)
        return verdict
    if analysis.stage is Stage.PREPARING:
        return Text(
            "Preparing the engine. The first time takes a few seconds; you can play on.", palette.muted
        )
    if analysis.chance is None:
        waiting = analysis.stage is not Stage.SETTLED
        return (
            Text("Looking at the position...", palette.muted)
            if waiting
            else Text("Who wins is not known", "bold")
        )
    side = mover if state.me is None else state.me
    colour = state.timeline.game.colour(state.timeline.position, side)
    chance = analysis.chance if side is mover else 1 - analysis.chance
    return Text("\n").join(
        [
            Text("ESTIMATE, not proof", f"bold {palette.accent}"),
            Text(sayings.CHANCE.about(state, side, chance=percent(chance))),
            chance_bar(chance, min(width, 40), (palette.sides[colour], palette.sides[colour.other]), look),
        ]
    )


def _moves(hint: Hint, analysis: Analysis, look: Look, width: int) -> Text:
    palette = look.palette
    if not (hint.state.human_to_move and hint.offers_moves and analysis.ratings):
        return Text()
    step, pointed = hint.help.level, hint.help.pointed
    if (refuted := hint.help.refutation) and refuted.outcome:
        return _previewed(refuted, look)
    previewed = [_previewed(analysis.rating(pointed), look)] if pointed and hint.mode is HintMode.FULL else []
    if previewed and analysis.outcome is not None:
        return previewed[0]
    if not (analysis.best_is_proved or analysis.ranked):
        return Text("No move is known to be better than another.", palette.muted) if step else Text()
    if not hint.shows_moves:
        if step is HelpLevel.NONE:
            return _offer("a nudge", look)
        return Text("\n").join(
            filter(
                None, [_said(filter(None, [analysis.nudge]), look, palette.accent), _offer("the move", look)]
            )
        )
    onward = (
        [_offer("the line", look)]
        if hint.offers_line and step is not HelpLevel.LINE and (analysis.outcome or analysis.line)
        else []
    )
    if analysis.outcome is not None:
        best_try = ("No move wins against best play.", f"The best try is {analysis.ratings[0].move}.")
        return Text("\n").join(
            [Text.assemble((" ".join(analysis.advice or best_try), palette.accent)), *onward]
        )
    estimated = [(rating.move, rating.chance) for rating in analysis.ratings if rating.chance is not None]
    best = estimated[:RANKED_MOVES]
    margin = max((len(move) for move, _ in best), default=0)
    lines = []
    for rank, (move, chance) in enumerate(best, 1):
        line = Text.assemble(
            (f"{rank} ", f"bold {palette.accent}"), f"{move:{margin}} ~{percent(chance):>3} "
        )
        lines.append(
            line + chance_bar(chance, min(width - len(line), 16), (palette.text, palette.faint), look)
        )
    return Text("\n").join(lines + (previewed or onward))


def _offer(help: str, look: Look) -> Text:
    key = ("w", f"bold {look.palette.accent}")
    return Text.assemble(key, (f"  {help}", look.palette.muted), meta={"key": "w"})


def _previewed(rating: Rating, look: Look) -> Text:
    palette = look.palette
    match rating.outcome:
        case Outcome.WIN:
            return Text(f"{rating.move} wins.", palette.good)
        case Outcome.LOSS if rating.reply:
            return Text(f"{rating.move} loses to {rating.reply}, marked ! on the board.", palette.bad)
        case Outcome.LOSS:
            return Text(f"{rating.move} loses.", palette.bad)
        case Outcome.DRAW:
            return Text(f"{rating.move} draws.")
    if rating.chance is None:
        return Text(f"{rating.move} has not been rated.", palette.muted)
    return Text(f"{rating.move} has about {percent(rating.chance)}.", palette.accent)


def _after_preview(hint: Hint, look: Look, width: int) -> list[Text]:
    timeline = hint.state.timeline
    line = hint.help.line or (timeline.play(hint.help.pointed) if hint.help.pointed else None)
    if line is not None:
        after = sketch(line.game, line.position)
        if drawn := [draw_figure(figure, look, width) for figure in after]:
            return [Text.assemble((f"After {line.played[-1]}:\n", look.palette.accent), drawn[0]), *drawn[1:]]
    return []
