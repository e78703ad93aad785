"""What the hint panel says: a verdict in plain words, and then why."""

from dataclasses import dataclass

from rich.text import Text

from ai.analyse import sketch
from ai.core.analysis import Analysis, Outcome, Rating, Stage
from ai.study.review import Judgement, explain
from games.game import Move
from tui.drawing.hint_marks import RANKED_MOVES
from tui.drawing.look import PLAIN_LOOK, Look
from tui.table import narration
from tui.table.house import HintMode
from tui.table.state import TableState
from tui.text.figures import chance_bar, draw_figure


@dataclass(frozen=True)
class Hint:
    state: TableState
    analysis: Analysis | None
    mode: HintMode = HintMode.ANALYSIS
    revealed: bool = False
    previewed: Move | None = None
    when_off: str = ""
    offers_moves: bool = True
    """Whether there is a key that reveals a move."""
    figures_only: bool = False
    mistake: Judgement | None = None
    """The move that was played from this position, when the hint is to say what was wrong with it."""

    @property
    def shows_moves(self) -> bool:
        return self.revealed or self.mode is HintMode.FULL


def percent(chance: float) -> str:
    """An estimate never reads as a certainty."""
    return f"{min(max(round(chance * 100), 1), 99)}%"


def hint_text(hint: Hint, look: Look, width: int, *, brief: bool = False) -> Text:
    palette, analysis = look.palette, hint.analysis
    if hint.state.result is not None:
        ending = Text(narration.status(hint.state), f"bold {palette.accent}")
        return Text("\n\n").join([ending, Text(narration.why_it_ended(hint.state))])
    if hint.mode is HintMode.OFF:
        return Text(hint.when_off, palette.muted)
    if analysis is None:
        return Text("Looking at the position...", palette.muted)
    see_reasons = Text("Press e for the reasons.", palette.muted)
    if hint.mistake:
        verdict = Text.assemble((explain(hint.mistake, analysis), f"bold {palette.bad}"))
        return _paragraphs([verdict, see_reasons if brief else before_mistake(analysis, look, width)])
    figures = analysis.shown_figures(with_moves=hint.shows_moves and hint.state.human_to_move)
    if hint.figures_only:
        drawn = _after_preview(hint, look, width) or [draw_figure(it, look, width) for it in figures]
        return Text("\n\n").join(drawn)
    parts = [_verdict(hint, analysis, look, width), _moves(hint, analysis, look, width)]
    if brief:
        parts.append(see_reasons)
    else:
        parts += _after_preview(hint, look, width) or [
            *(draw_figure(figure, look, width) for figure in figures),
            Text(" ".join(analysis.reasons)),
        ]
        parts.append(Text(_GLOSS.get(analysis.outcome, ""), palette.muted))
    return _paragraphs(parts)


def before_mistake(earlier: Analysis, look: Look = PLAIN_LOOK, width: int = 60) -> Text:
    """The figures and reasons of the position that a mistake spoilt, which no board shows."""
    figures = earlier.shown_figures(with_moves=True)
    parts = [draw_figure(figure, look, width, beside_board=False) for figure in figures]
    grounds = _paragraphs([*parts, Text(" ".join(earlier.reasons))])
    return Text.assemble("The position before:\n" if grounds else "", grounds)


def _paragraphs(parts: list[Text]) -> Text:
    return Text("\n\n").join(part for part in parts if part)


_OFFERS = {Outcome.WIN: "Press w for a winning move.", None: "Press w for good moves."}
_GLOSS: dict[Outcome | None, str] = {
    Outcome.WIN: "Unsafe: the next mover can win.",
    Outcome.LOSS: "Safe: the last mover can win.",
}


def _verdict(hint: Hint, analysis: Analysis, look: Look, width: int) -> Text:
    palette, state = look.palette, hint.state
    mover = state.timeline.to_move
    if analysis.outcome is Outcome.DRAW:
        return Text("PROVED: best play is a draw", "bold")
    if analysis.outcome is not None:
        saying, winner = (
            (narration.UNSAFE, mover) if analysis.outcome is Outcome.WIN else (narration.SAFE, mover.other)
        )
        tone = palette.accent if state.me is None else palette.good if winner is state.me else palette.bad
        verdict = Text.assemble((saying.about(state, winner), f"bold {tone}"))
        if analysis.whoever_moves is not None:
            verdict.append("\n" + narration.WINS_ANYWAY.about(state, analysis.whoever_moves), tone)
        return verdict
    if analysis.stage is Stage.PREPARING:
        return Text(
            "Preparing the engine. The first time takes a few seconds; you can play on.", palette.muted
        )
    if analysis.chance is None:
        waiting = "Not known." if analysis.stage is Stage.SETTLED else "Looking at the position..."
        return Text(waiting, palette.muted)
    side = mover if state.me is None else state.me
    colour = state.timeline.game.colour(state.timeline.position, side)
    chance = analysis.chance if side is mover else 1 - analysis.chance
    return Text("\n").join(
        [
            Text("ESTIMATE, not proof", f"bold {palette.accent}"),
            Text(narration.CHANCE.about(state, side, chance=percent(chance))),
            chance_bar(chance, min(width, 40), (palette.sides[colour], palette.sides[colour.other]), look),
        ]
    )


def _moves(hint: Hint, analysis: Analysis, look: Look, width: int) -> Text:
    palette = look.palette
    if not (hint.state.human_to_move and hint.offers_moves and analysis.ratings):
        return Text()
    previewed = (
        [_previewed(analysis.rating(hint.previewed), look)]
        if hint.previewed and hint.mode is HintMode.FULL
        else []
    )
    if previewed and analysis.outcome is not None:
        return previewed[0]
    if not hint.shows_moves:
        offer = _OFFERS.get(analysis.outcome, "Press w for the best try.")
        return Text(offer, palette.muted)
    if analysis.outcome is not None:
        timeline = hint.state.timeline
        best_try = (
            "No move wins against best play.",
            timeline.game.describe(timeline.position, analysis.ratings[0].move),
        )
        return Text(" ".join(analysis.advice or best_try), palette.accent)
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
    return Text("\n").join(lines + previewed)


def _previewed(rating: Rating, look: Look) -> Text:
    palette = look.palette
    match rating.outcome:
        case Outcome.WIN:
            return Text(f"{rating.move} wins: it is safe.", palette.good)
        case Outcome.LOSS:
            return Text(f"{rating.move} loses: it is unsafe.", palette.bad)
        case Outcome.DRAW:
            return Text(f"{rating.move} draws.")
    if rating.chance is None:
        return Text(f"{rating.move} has not been rated.", palette.muted)
    return Text(f"{rating.move} has about {percent(rating.chance)}.", palette.accent)


def _after_preview(hint: Hint, look: Look, width: int) -> list[Text]:
    timeline = hint.state.timeline
    if hint.previewed:
        after = sketch(timeline.game, timeline.game.play(timeline.position, hint.previewed))
        if drawn := [draw_figure(figure, look, width) for figure in after]:
            return [Text.assemble((f"After {hint.previewed}:\n", look.palette.accent), drawn[0]), *drawn[1:]]
    return []
