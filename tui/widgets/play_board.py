"""A board on which moves are entered. It holds the half-entered move, and nothing else of the game."""

from dataclasses import dataclass, replace

from textual.message import Message
from textual.reactive import var

from games.errors import IllegalMoveError
from games.game import Move, Pick, Picks, Step
from games.timeline import Timeline
from tui.drawing.hint_marks import hint_marks, reply_marks
from tui.drawing.motion import frames_of
from tui.drawing.scene import Scene, scene_of
from tui.storage.settings import Settings
from tui.table.view import BoardView, Entry, Turn
from tui.widgets.pick_board import PickBoard


class PlayBoard(PickBoard):
    STAYS_PUT = True

    view: var[BoardView | None] = var(None)
    lit: var[frozenset[Pick]] = var(frozenset())
    """The places that the words under the pointer speak of."""
    entry: var[Entry] = var(Entry(), always_update=True)

    @dataclass
    class Moved(Message):
        """A whole move has been entered."""

        timeline: Timeline
        move: Move

    @dataclass
    class Progressed(Message):
        """The entry has changed."""

        turn: Turn
        entry: Entry

    def __init__(self, *, is_main: bool = False) -> None:
        """The main board, on which games are played, follows the settings for motion and size."""
        super().__init__()
        self._is_main = is_main
        self._settings = Settings()
        self._plain: Scene | None = None
        """The scene without the marks of the pointer."""
        self._preview: frozenset[Pick] = frozenset()
        self._preview_route: Picks = ()
        self._pointed: Pick | None = None

    @property
    def turn(self) -> Turn | None:
        return self.view.turn if self.view else None

    def on_mount(self) -> None:
        self.watch(self.app, "settings", self._follow_settings)

    def _follow_settings(self, settings: Settings) -> None:
        self._settings = settings
        if self._is_main:
            self.shrink_by = settings.shrink
        self._compose_scene()

    def watch_view(self, before: BoardView | None, view: BoardView | None) -> None:
        if before is None or view is None:
            self._restart(())
        elif before.turn == view.turn:
            self._compose_scene()
        else:
            self._show_change(before.turn, view.turn.timeline)
            self._restart(())

    def _show_change(self, before: Turn, new: Timeline) -> None:
        """Show a single move in motion. Any other change of position stops the motion."""
        old = before.timeline
        is_one_move = new.ply == old.ply + 1 and new.positions[old.ply] == old.position
        if is_one_move and self._is_main and self._settings.motion and not (self.view and self.view.is_still):
            self.show_motion(frames_of(new, watched=not before.open))
        elif old != new:
            self.show_motion([])

    def watch_entry(self, entry: Entry) -> None:
        if self.turn is not None:
            self.post_message(self.Progressed(self.turn, entry))

    def press_button(self) -> None:
        """Make the pick that is a button, and not a place on the board, if there is one."""
        if self.entry.step is not None and self.entry.step.buttons:
            self.picked(next(iter(self.entry.step.buttons)))

    def cancel(self) -> None:
        self._restart(())

    def _restart(self, picks: Picks) -> None:
        if self.turn is None:
            return
        timeline = self.turn.timeline
        step = timeline.game.step(timeline.position, picks) if self.turn.open else None
        self.entry = Entry(picks, step if isinstance(step, Step) else None)
        self._preview = frozenset()
        self._preview_route = ()
        self._pointed = None
        self._compose_scene()

    def _compose_scene(self) -> None:
        if (view := self.view) is None:
            return
        timeline, entry = view.turn.timeline, self.entry
        scene = scene_of(timeline, entry.picks, numbered=self._settings.numbers)
        unchanged = scene.view == timeline.game.view(timeline.position)
        chosen = timeline.game.preview(timeline.position, entry.picks) if entry.picks and unchanged else ()
        marks = hint_marks(
            timeline, entry.picks, view.analysis, view.moves_shown, view.help, with_working=view.shows_working
        )
        self._plain = replace(
            scene,
            legal=entry.step.picks if entry.step else None,
            chosen=frozenset(chosen),
            annotations=view.annotations,
            hints=reply_marks(timeline, view.reply) if view.reply else marks,
        )
        self._show_pointer()

    def _show_pointer(self) -> None:
        if self._plain is not None:
            self.scene = replace(
                self._plain,
                preview=self._preview,
                preview_route=self._preview_route,
                pointed=self._pointed,
                lit=self.lit,
            )

    def watch_lit(self) -> None:
        self._show_pointer()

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

    def _attempt(
        self, timeline: Timeline, pick: Pick, dragged_from: Pick | None
    ) -> tuple[Picks, Step | Move]:
        """Return the picks after a click or a drag, and what they lead to. Raise if that is illegal."""
        made = self.entry.picks
        if dragged_from is None:
            return self._follow(timeline, made, (pick,))
        if not made:
            return self._follow(timeline, (), timeline.game.dragged(timeline.position, dragged_from, pick))
        # In mid-move a drag is one pick: its end if it began on a picked place, or else its start.
        return self._follow(timeline, made, (pick if dragged_from in made else dragged_from,))

    def pointed(self, pick: Pick | None, dragged_from: Pick | None = None) -> None:
        if self.turn is None or self._plain is None:
            return
        timeline = self.turn.timeline
        move = None
        self._preview = frozenset()
        self._preview_route = ()
        self._pointed = pick
        if pick is not None and self.turn.open:
            try:
                picks, step = self._attempt(timeline, pick, dragged_from)
            except IllegalMoveError:
                pass
            else:
                self._preview = frozenset(timeline.game.preview(timeline.position, picks))
                self._preview_route = picks
                move = None if isinstance(step, Step) else step
        self.entry = replace(
            self.entry,
            is_tapped=False,
            previewed=move,
            pointed=pick,
            refusal="" if self._preview else self.entry.refusal,
        )
        self._show_pointer()

    def would_move(self) -> bool:
        return self.entry.previewed is not None

    def tapped(self) -> None:
        self.entry = replace(self.entry, is_tapped=True)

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
