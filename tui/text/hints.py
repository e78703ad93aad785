"""What the hint panel says, in order: who is winning, one plain sentence, the hint, and the working.

It always speaks of one position. If that is not the one in play, its first line says which.
"""

from collections.abc import Sequence

from rich.text import Text

from ai.analysis import Analysis, Outcome, Rating, Stage, class_from_outcome
from ai.coach import comment_on
from ai.engines.registry import sketch
from ai.figures import Figure
from ai.study.review import Explanation
from games.game import Move, Side
from tui.drawing.look import Look
from tui.drawing.signs import Role
from tui.table import sayings
from tui.table.hint import Hint
from tui.table.sayings import Saying
from tui.table.services import HintMode
from tui.text.advice import advice, hint_button, marked
from tui.text.controls import pressing, with_term_links
from tui.text.figures import chance_bar
from tui.text.objection import objection_text
from tui.text.pointing import with_named_places
from tui.text.verdicts import colour_of, percent, winner
from tui.text.working import (
    at_both_ends,
    before_mistake,
    dead_stones_legend,
    drawn,
    gloss,
    lines,
    paragraphs,
    said,
    shortest_ways,
    working_header,
)

FULL_WIDTH = 25
"""In fewer columns than these, the working is left to a screen of its own."""
_LOOKING = "Looking at the position..."
_PREPARING = "Preparing the engine. The first time takes a few seconds; you can play on."


def hint_text(hint: Hint, look: Look, width: int) -> Text:
    return with_term_links(with_named_places(_Panel(hint, look, width).text()))


class _Panel:
    def __init__(self, hint: Hint, look: Look, width: int) -> None:
        self._hint = hint
        self._look = look
        self._palette = look.palette
        self._width = width
        self._timeline = hint.state.timeline
        self._game = self._timeline.game

    def text(self) -> Text:
        hint, analysis, muted = self._hint, self._hint.analysis, self._palette.muted
        if hint.state.result is not None:
            result = Text(sayings.status(hint.state), f"bold {self._palette.accent}")
            return paragraphs([result, Text(sayings.why_it_ended(hint.state))])
        if hint.mode is HintMode.OFF:
            return paragraphs([Text(hint.when_off, muted), hint_button(hint, self._look)])
        if hint.objection:
            return objection_text(hint.objection, hint, self._look)
        if analysis is None:
            return paragraphs([Text(_LOOKING, muted), hint_button(hint, self._look)])
        if hint.mistake:
            grounds = self._if_there_is_room(before_mistake(analysis, self._look, self._width))
            return paragraphs([*self._mistake(hint.mistake), grounds])
        other = self._along_line(analysis) or self._after_pointed(analysis) or self._half_way(analysis)
        return other or self._in_play(analysis)

    # The position that is spoken of

    def _in_play(self, analysis: Analysis) -> Text:
        hint, look = self._hint, self._look
        figures = analysis.shown_figures(with_moves=hint.shows_moves)
        if hint.figures_only:
            return paragraphs([drawn(figures, look, self._width), hint_button(hint, look)])
        heading = Text()
        if hint.is_earlier:
            heading = self._heading(
                f"After move {self._timeline.ply}:" if self._timeline.ply else "At the start:"
            )
        summary = [analysis.summary] if analysis.summary else analysis.reasons[:1]
        further = [said((reason for reason in analysis.reasons if reason not in summary), look)]
        if analysis.outcome is None:
            further.append(shortest_ways(hint, look))
        if hint.explains_terms:
            further.append(gloss(analysis, look))
        return paragraphs(
            [
                lines([heading, self._verdict(analysis), said(summary, look)]),
                self._help(analysis),
                self._about_pointed(analysis),
                self._working(analysis, figures, further),
                dead_stones_legend(self._timeline, look),
            ]
        )

    def _along_line(self, analysis: Analysis) -> Text:
        line = self._hint.help.line
        if line is None:
            return Text()
        heading = self._heading(f"After move {line.ply - self._timeline.ply} of the line:")
        after = Analysis()
        verdict = Text()
        first = analysis.rating(line.moves[self._timeline.ply])
        ahead = winner(self._timeline, first.outcome) if self._hint.help.line_is_proved else None
        if ahead is not None:
            verdict = self._proved(sayings.WOULD_BE_WINNING, ahead)
            after = self._known(Outcome.WIN if ahead is line.to_move else Outcome.LOSS)
        working = self._working(after, sketch(self._game, line.position))
        return paragraphs([lines([heading, verdict]), hint_button(self._hint, self._look), working])

    def _after_pointed(self, analysis: Analysis) -> Text:
        """Speak of the position after the move that is pointed at, if there is anything to say of it."""
        hint, move = self._hint, self._hint.help.pointed
        if move is None:
            return Text()
        figures = sketch(self._game, self._game.play(self._timeline.position, move))
        rating = (hint.help.refutation or analysis.rating(move)) if hint.judges_pointed else Rating(move)
        is_rated = rating.outcome is not None or rating.chance is not None
        if not (figures or rating.outcome is Outcome.LOSS or (hint.shows_moves and is_rated)):
            return Text()
        names_move = self._game.view(self._timeline.position).names_places
        heading = self._heading(f"After {move}:" if names_move else "After the move you point at:")
        if hint.figures_only:
            return paragraphs(
                [lines([heading, drawn(figures, self._look, self._width)]), hint_button(hint, self._look)]
            )
        after = self._known(rating.outcome.opposite) if rating.outcome else Analysis()
        # The button comes last here, so that the figures stay in sight in a small window.
        judged = lines([heading, *self._judged(move, rating, analysis)])
        return paragraphs([judged, self._working(after, figures), hint_button(hint, self._look)])

    def _about_pointed(self, analysis: Analysis) -> Text:
        """Return what the move under the pointer does, where no verdict is given on it."""
        move = self._hint.help.pointed
        if move is None or not self._hint.judges_pointed:
            return Text()
        names_move = self._game.view(self._timeline.position).names_places
        heading = self._heading(f"About {move}:" if names_move else "About the move you point at:")
        return lines([heading, self._comment(move, analysis)])

    def _comment(self, move: Move, analysis: Analysis) -> Text:
        if not self._hint.judges_pointed:
            return Text()
        return said(comment_on(self._timeline, move, analysis), self._look)

    def _mistake(self, explanation: Explanation) -> list[Text]:
        """Return a review's two paragraphs. The board is the one after the mistake, so they light nothing."""
        texts = []
        for reasons, colour in zip(explanation, (self._palette.bad, self._palette.good), strict=True):
            if sentences := [reason.worded(self._look.colours) for reason in reasons]:
                texts.append(Text.assemble((sentences[0], f"bold {colour}"), " ", " ".join(sentences[1:])))
        return texts

    def _half_way(self, analysis: Analysis) -> Text:
        """Speak of the board as the first half of a move has left it, if that has changed it."""
        position, picks = self._timeline.position, self._hint.picks
        if not picks or self._game.view(position, picks) == self._game.view(position):
            return Text()
        middle = self._game.halfway(position, picks)
        figures = () if middle is None else sketch(self._game, middle)
        heading = self._heading("Half-way through the move:")
        sentence = Text("Finish it, or go Back to start it again.")
        return paragraphs(
            [lines([heading, sentence]), self._help(analysis), self._working(Analysis(), figures)]
        )

    def _known(self, outcome: Outcome) -> Analysis:
        return Analysis(outcome, outcome_class=class_from_outcome(self._game, outcome))

    # The parts of the panel

    def _heading(self, words: str) -> Text:
        return Text(words, self._palette.accent)

    def _proved(self, saying: Saying, ahead: Side) -> Text:
        colour = colour_of(self._timeline, ahead, self._look)
        words = Text(saying.about(self._hint.state, ahead), f"bold {colour}")
        return at_both_ends(words, Text("proved", self._palette.muted), self._width)

    def _verdict(self, analysis: Analysis) -> Text:
        muted = self._palette.muted
        if analysis.outcome is Outcome.DRAW:
            return at_both_ends(Text("Best play is a draw", "bold"), Text("proved", muted), self._width)
        if (ahead := winner(self._timeline, analysis.outcome)) is not None:
            verdict = self._proved(sayings.WINNING, ahead)
            if analysis.whoever_moves is None:
                return verdict
            return lines([verdict, Text(sayings.WINS_ANYWAY.about(self._hint.state, analysis.whoever_moves))])
        if analysis.stage is Stage.PREPARING:
            return Text(_PREPARING, muted)
        if analysis.chance is not None:
            return self._estimate(analysis.chance)
        return (
            Text("Who wins is not known", "bold")
            if analysis.stage is Stage.SETTLED
            else Text(_LOOKING, muted)
        )

    def _estimate(self, movers_chance: float) -> Text:
        state, mover = self._hint.state, self._timeline.to_move
        side = mover if state.me is None else state.me
        chance = movers_chance if side is mover else 1 - movers_chance
        colours = (
            colour_of(self._timeline, side, self._look),
            colour_of(self._timeline, side.other, self._look),
        )
        return lines(
            [
                Text("ESTIMATE, not proof", f"bold {self._palette.accent}"),
                Text(sayings.CHANCE.about(state, side, chance=percent(chance))),
                chance_bar(chance, min(self._width, 40), colours, self._look),
            ]
        )

    def _judged(self, move: Move, rating: Rating, analysis: Analysis) -> list[Text]:
        """Return the verdict after a move, what the move does, and what beats it."""
        hint, look = self._hint, self._look
        comment = self._comment(move, analysis)
        if rating.outcome is Outcome.DRAW:
            return [self._verdict(Analysis(Outcome.DRAW)), comment]
        if (ahead := winner(self._timeline, rating.outcome)) is None:
            return [comment] if rating.chance is None else [self._estimate(rating.chance), comment]
        if rating.outcome is Outcome.LOSS:
            comment = Text.assemble(marked(Role.BAD, "This move loses.", hint, look), " ", comment)
        judged = [self._proved(sayings.WOULD_BE_WINNING, ahead), comment]
        if rating.reply:
            answer = self._game.describe(self._game.play(self._timeline.position, move), rating.reply)
            reply = sayings.REPLY.about(hint.state, ahead, instruction=answer)
            judged.append(marked(Role.ANSWER, reply, hint, look))
        return judged

    def _help(self, analysis: Analysis) -> Text:
        return lines([advice(self._hint, analysis, self._look), hint_button(self._hint, self._look)])

    def _working(self, analysis: Analysis, figures: Sequence[Figure], further: Sequence[Text] = ()) -> Text:
        body = paragraphs([drawn(figures, self._look, self._width), *further])
        if not body and analysis.outcome is None:
            return body
        header = working_header(self._hint, analysis, self._look, self._width, has_body=bool(body))
        return header if self._hint.working == "folded" else lines([header, self._if_there_is_room(body)])

    def _if_there_is_room(self, text: Text) -> Text:
        if self._width >= FULL_WIDTH or not text:
            return text
        return pressing(Text("Read it at full width.", f"underline {self._palette.muted}"), "e")
