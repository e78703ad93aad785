"""The analysis board without its screen: a study, an engine that thinks about it, and a view of both."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ai.core.question import Limits
from ai.outside.names import Outside, plays
from ai.study.annotate import with_review
from ai.study.review import Analyses, Review
from ai.worker import Channel, EngineError
from games.errors import GameError
from games.game import Pick
from games.records import Record
from games.text import counted
from games.timeline import Timeline
from games.variations import Node
from tui.table.background import BackgroundTasks
from tui.table.outside_seats import OutsideSeats
from tui.table.pondering import MOST_LINES, Thoughts, ponder, ponder_outside
from tui.table.services import Services
from tui.table.study import Study
from tui.table.view import ALL_MOVES, BoardView, Entry, Remark, Turn

_REVIEWING = Limits(0.5)
Handler = Callable[[], Remark | None]
"""Carries out an action, and returns what there is to say about it."""


@dataclass(frozen=True)
class StudyView:
    """What the player sees of an analysis board."""

    board: BoardView
    node: Node
    thoughts: Thoughts | None
    """None while the engine is off."""
    outside: str
    """The name of the outside engine that is thinking, if it is not our own."""
    news: Remark | None
    entry: Entry
    actions: frozenset[str]


class AnalysisBoard:
    view: StudyView

    def __init__(self, record: Record, services: Services, listener: Callable[[StudyView], None]) -> None:
        self.study = Study(record)
        self._services = services
        self._listener = listener
        self._tasks = BackgroundTasks()
        self._outside_seats = OutsideSeats()
        self._outside: Outside | None = None
        self._thoughts: Thoughts | None = Thoughts()
        self._pondered: Timeline | None = None
        self._entry = Entry()
        self._news: Remark | None = None
        self._review_progress: Remark | None = None

    def start_thinking(self) -> None:
        """Have the engine begin afresh on the position in view."""
        self._pondered = None
        self.refresh()

    def stop_thinking(self) -> None:
        self._tasks.cancel("ponder")

    def close(self) -> None:
        self._tasks.cancel_all()
        self._outside_seats.close()

    # What the player does

    def actions(self) -> dict[str, Handler]:
        """Return the handler of everything that may be done now, by name."""
        study = self.study
        always: dict[str, Handler] = {
            "back": partial(study.step, -1),
            "on": partial(study.step, 1),
            "engine": self._toggle_engine,
            **{f"line {rank + 1}": partial(self._add_line, rank) for rank in range(MOST_LINES)},
        }
        has_other_engine = bool(self._services.outside) and plays(study.timeline.game)
        conditional: dict[str, tuple[bool, Handler]] = {
            "undo": (study.can_undo, study.undo),
            "redo": (study.can_redo, study.redo),
            "promote": (not study.is_on_main_line, study.promote),
            "delete": (study.at != 0, self._delete),
            "next line": (study.tree.branches, partial(study.sidestep, 1)),
            "previous line": (study.tree.branches, partial(study.sidestep, -1)),
            "pass": (study.can_pass, study.pass_turn),
            "review": (len(study.tree.nodes) > 1, self._start_review),
            "next mistake": (any(node.mistake for node in study.tree.nodes), self._go_to_next_mistake),
            "other engine": (has_other_engine, self._change_engine),
        }
        return always | {name: handler for name, (allowed, handler) in conditional.items() if allowed}

    def do(self, name: str) -> None:
        self.apply(self.actions()[name])

    def apply(self, handler: Handler) -> None:
        """Make a change to the study, and show it. If the study refuses, the next view says why."""
        try:
            self._news = handler()
        except GameError as error:
            self._news = Remark(str(error), "bad")
        self.refresh()

    def say(self, news: Remark) -> None:
        self.apply(lambda: news)

    def enter(self, entry: Entry) -> None:
        """Note how far a move has been entered."""
        self._entry = entry
        if entry.refusal:
            self._news = Remark(entry.refusal, "bad")
        elif entry.pointed or entry.picks:
            self._news = None
        self._show(self.view.actions)

    @property
    def pointed(self) -> Pick | None:
        return self._entry.pointed

    def _delete(self) -> Remark:
        self.study.delete()
        return Remark("Deleted. Press u to have it back.", "accent")

    def _add_line(self, rank: int) -> Remark | None:
        if self._thoughts is None or rank >= len(self._thoughts.lines):
            return Remark("The engine has no such line.", "accent")
        self.study.add_line(self._thoughts.lines[rank].moves)
        return None

    def _go_to_next_mistake(self) -> None:
        mistakes = self.study.mistakes()
        self.study.go(next((node for node in mistakes if node > self.study.at), mistakes[0]))

    # From a change to a new view

    def refresh(self) -> None:
        """Hand the listener a new view, and set the engine to work if the position is new."""
        timeline = self.study.timeline
        if timeline != self._pondered:
            self._pondered = timeline
            self.stop_thinking()
            if self._thoughts is not None:
                self._thoughts = Thoughts()
                if timeline.winner is None:
                    self._tasks.start("ponder", self._ponder(timeline))
        self._show(frozenset(self.actions()))

    def _show(self, actions: frozenset[str]) -> None:
        timeline, node = self.study.timeline, self.study.node
        # A person's own marks would be lost among the engine's.
        analysis = self._thoughts.analysis if self._thoughts and not node.marks else None
        board = BoardView(
            Turn(timeline, timeline.winner is None), analysis, ALL_MOVES, annotations=node.marks
        )
        outside = self._outside.name if self._outside else ""
        news = self._news or self._review_progress
        self.view = StudyView(board, node, self._thoughts, outside, news, self._entry, actions)
        self._listener(self.view)

    # The engine

    async def _ponder(self, timeline: Timeline) -> None:
        if self._outside is None:
            pondering = ponder(self._services, timeline)
        else:
            pondering = ponder_outside(self._outside_seats, self._outside, timeline)
        async for thoughts in pondering:
            self._thoughts = thoughts
            self._show(self.view.actions)

    def _toggle_engine(self) -> None:
        self._restart_engine(on=self._thoughts is None)

    def _change_engine(self) -> None:
        engines = [None, *self._services.outside.values()]
        current = engines.index(self._outside) if self._outside in engines else 0
        self._outside = engines[(current + 1) % len(engines)]
        self._restart_engine(on=True)

    def _restart_engine(self, *, on: bool) -> None:
        self._thoughts = Thoughts() if on else None
        self._pondered = None
        self._outside_seats.close()

    def _start_review(self) -> None:
        self._tasks.start("review", self._review(self.study.main_line))

    async def _review(self, timeline: Timeline) -> None:
        analyses = {}
        review = Review(timeline, _REVIEWING, with_lines=True)
        failure = None
        try:
            # On the background's channel, it would wait for ever behind the engine's thinking.
            async for ply, analysis in self._services.engine.stream(Channel.MOVE, review):
                analyses[ply] = analysis
                to_go = counted(ply, "Reviewing: one position to go.", "Reviewing: {n} positions to go.")
                self._review_progress = Remark(to_go, "accent")
                self._show(self.view.actions)
        except EngineError as error:
            failure = Remark(f"The review has stopped. {error}", "bad")
        self._review_progress = None
        self.apply(partial(self.keep_review, timeline, analyses))
        if failure:
            self.say(failure)

    def keep_review(self, timeline: Timeline, analyses: Analyses) -> Remark:
        """Write the review of a line into the tree, if that is still the main line."""
        study = self.study
        if (study.main_line.game, study.main_line.moves) != (timeline.game, timeline.moves):
            return Remark("The main line changed during the review. Press m to review it again.", "accent")
        study.edit(with_review(study.tree, timeline, analyses))
        if not study.mistakes():
            return Remark("The review is kept. It found no mistake.", "accent")
        kept = "The review is kept. It marks one mistake.", "The review is kept. It marks {n} mistakes."
        return Remark(counted(len(study.mistakes()), *kept), "accent")
