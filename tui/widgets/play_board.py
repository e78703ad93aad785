"""A board on which moves are entered. It holds the half-entered move, and nothing else of the game."""

from dataclasses import dataclass, field, replace

from textual.message import Message
from textual.reactive import var

from ai.analysis import Analysis
from games.errors import IllegalMoveError
from games.game import Move, Pick, Picks, Step
from games.timeline import Timeline
from tui.drawing.hint_marks import hint_marks
from tui.drawing.motion import frames_of
from tui.drawing.scene import Scene, scene_of
from tui.table.help import Help
from tui.table.policy import Turn
from tui.widgets.pick_board import PickBoard


@dataclass(frozen=True)
class Overlay:
    timeline: Timeline | None = None
    """The position that the analysis is of. On any other, it is not drawn."""
    analysis: Analysis | None = None
    moves_shown: int = 0
    """How many of the best moves to mark."""
    help: Help = field(default_factory=Help)
    numbered: bool = False
    paths: bool = False
    motion: bool = False
    annotations: tuple[tuple[Pick, str], ...] = ()


@dataclass(frozen=True)
class Entry:
    """How far the entry of a move has come."""

    picks: Picks = ()
    step: Step | None = None
    previewed: Move | None = None
    refusal: str = ""
    pointed: Pick | None = None


class PlayBoard(PickBoard):
    STAYS_PUT = True

    turn: var[Turn | None] = var(None)
    overlay: var[Overlay] = var(Overlay())
    entry: var[Entry] = var(Entry(), always_update=True)

    @dataclass
    class Moved(Message):
        """A whole move has been entered."""

        timeline: Timeline
        move: Move

    @dataclass
    class Progressed(Message):
        """The entry has changed."""

        turn: Turn | None
        entry: Entry

    _plain: Scene | None = None
    _lit: frozenset[Pick] = frozenset()
    _pointed: Pick | None = None

    def watch_turn(self, before: Turn | None, turn: Turn | None) -> None:
        if before and turn and before.timeline != turn.timeline:
            old, new = before.timeline, turn.timeline
            moved = self.overlay.motion and new.ply == old.ply + 1 and new.positions[old.ply] == old.position
            self.show_motion(frames_of(new, watched=not before.open) if moved else [])
        self._restart(())

    def watch_overlay(self) -> None:
        self._compose_scene()

    def watch_entry(self, entry: Entry) -> None:
        self.post_message(self.Progressed(self.turn, entry))

    def cancel(self) -> None:
        self._restart(())

    def _restart(self, picks: Picks) -> None:
        if self.turn is None:
            return
        timeline = self.turn.timeline
        step = timeline.game.step(timeline.position, picks) if self.turn.open else None
        self.entry = Entry(picks, step if isinstance(step, Step) else None)
        self._lit, self._pointed = frozenset(), None
        self._compose_scene()

    def _compose_scene(self) -> None:
        if self.turn is None:
            return
        timeline, entry, overlay = self.turn.timeline, self.entry, self.overlay
        if overlay.analysis and overlay.timeline != timeline:
            overlay = replace(overlay, analysis=Analysis(), help=Help())
        scene = scene_of(timeline, entry.picks, numbered=overlay.numbered)
        unchanged = scene.view == timeline.game.view(timeline.position)
        chosen = timeline.game.preview(timeline.position, entry.picks) if entry.picks and unchanged else ()
        self._plain = replace(
            scene,
            legal=entry.step.picks if entry.step else None,
            chosen=frozenset(chosen),
            annotations=overlay.annotations,
            hints=hint_marks(
                timeline, entry.picks, overlay.analysis, overlay.moves_shown, overlay.paths, overlay.help
            ),
        )
        self.scene = replace(self._plain, preview=self._lit, pointed=self._pointed)

    def wanted(self) -> frozenset[Pick]:
        return self.entry.step.picks if self.entry.step else frozenset()

    def _follow(self, timeline: Timeline, picks: Picks, more: Picks) -> tuple[Picks, Step | Move]:
        """Add picks until they make a move. Raises the game's reason if one is illegal."""
        game, position = timeline.game, timeline.position
        step = game.step(position, picks)
        for pick in more:
            if not isinstance(step, Step):
                break
            if pick not in step.picks:
                raise IllegalMoveError(game.refusal(position, picks, pick))
            picks += (pick,)
            step = game.step(position, picks)
        return picks, step

    def _attempt(self, timeline: Timeline, pick: Pick, start: Pick | None) -> tuple[Picks, Step | Move]:
        if start is None:
            return self._follow(timeline, self.entry.picks, (pick,))
        if self.entry.picks:
            return self._follow(timeline, self.entry.picks, (pick if start in self.entry.picks else start,))
        return self._follow(timeline, (), timeline.game.dragged(timeline.position, start, pick))

    def pointed(self, pick: Pick | None, dragged_from: Pick | None = None) -> None:
        if self.turn is None or self._plain is None:
            return
        timeline, move = self.turn.timeline, None
        self._lit, self._pointed = frozenset(), pick
        if pick is not None and self.turn.open:
            try:
                picks, step = self._attempt(timeline, pick, dragged_from)
            except IllegalMoveError:
                pass
            else:
                self._lit = frozenset(timeline.game.preview(timeline.position, picks))
                move = None if isinstance(step, Step) else step
        self.entry = replace(
            self.entry, previewed=move, pointed=pick, refusal="" if self._lit else self.entry.refusal
        )
        self.scene = replace(self._plain, preview=self._lit, pointed=self._pointed)

    def picked(self, pick: Pick) -> None:
        self._enter(pick, None)

    def dragged(self, start: Pick, end: Pick) -> None:
        self._enter(end, start)

    def _enter(self, pick: Pick, start: Pick | None) -> None:
        if self.turn is None:
            return
        timeline = self.turn.timeline
        if not self.turn.open:
            self.entry = replace(self.entry, refusal="You cannot move now.")
            return
        try:
            picks, step = self._attempt(timeline, pick, start)
        except IllegalMoveError as error:
            self.entry = replace(self.entry, refusal=str(error))
            return
        if isinstance(step, Step):
            self._restart(picks)
        else:
            self.post_message(self.Moved(timeline, step))
