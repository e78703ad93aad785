"""Choose the rules, the players and who starts."""

from dataclasses import replace

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.reactive import var
from textual.widgets import Label

from ai.analysis import Analysis, Outcome, Stage
from ai.core.question import Limits, Question
from ai.outside.names import plays
from ai.players import PLAYERS
from ai.worker import Channel
from games.errors import GameError
from games.game import AnyGame
from games.sums.sum import Sum
from games.timeline import Timeline
from tui.drawing.scene import Scene, scene_of
from tui.screens.editor import EditorScreen
from tui.screens.game import GameScreen
from tui.screens.layouts import SplitPage
from tui.screens.page import RULES
from tui.screens.sum_builder import SumBuilderScreen
from tui.table.asking import analyses
from tui.table.choices import Setup, Starter, describe
from tui.table.state import HUMAN
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.clock_chooser import ABOUT_CLOCKS, ClockChooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field, focused_id
from tui.widgets.rules_form import RulesForm
from tui.widgets.shelves import Shelves

_FIELD_HELP = {
    "preset": "Ready-made choices for the options below.",
    "starter": "Who makes the first move.",
    "clock": ABOUT_CLOCKS,
}
_LEVELS = ("easy", "medium", "hard", "best")
# Each verdict as it stands alone, and as the reason for giving the player a side.
_WHO_WINS = {
    Outcome.WIN: ("Whoever starts can force a win.", "Whoever starts can force a win, so you start."),
    Outcome.LOSS: (
        "Whoever starts loses to best play.",
        "Whoever starts loses to best play, so you go second.",
    ),
    Outcome.DRAW: ("Best play is a draw.", "Best play is a draw, so you start."),
    None: ("There is no quick proof of who wins.", "There is no quick proof of who wins, so you start."),
}


class SetupScreen(SplitPage[None]):
    """The form that comes before a game, beside its board and a verdict on who can win."""

    DEFAULT_CSS = """
    SetupScreen {
        Feedback { height: 3; }
        #verdict { width: 100%; height: 2; }
        &.-tall RulesForm .summary { display: block; width: 100%; padding-left: 14; color: $text-muted; }
        &.-tall Field { margin-top: 1; }
    }
    """
    AUTO_FOCUS = "#two"
    BINDINGS = [
        Binding("enter", "play", "play", tooltip="Start the game", priority=True),
        NEXT_LINE,
        PREVIOUS_LINE,
        Binding("f2", "edit", "edit", tooltip="Set up a position by picking places, and analyse it"),
        RULES,
    ]

    scene: var[Scene | None] = var(None)

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__()
        self._setup = Setup.recalled(
            game, self.arcade.settings.setups.get(game.key), self.arcade.services.outside
        )
        self._outside = self.arcade.services.outside if plays(self._setup.game) else {}
        self._error: GameError | None = None
        self._start: Analysis | None = None
        # The opponent is the second player, and a person has the first seat unless a computer is put there.
        one, two = self._setup.players
        if one != HUMAN and two == HUMAN:
            self._setup = self._setup.turned()
        self._players = [self._my_seat_chooser(), self._opponent_chooser()]
        self._starter = Chooser({}, self._setup.starter, id="starter", folded=True)
        self._clock = ClockChooser(self._setup.clock)
        self._verdict = Label(id="verdict", markup=False)
        self._help = Feedback()

    def _my_seat_chooser(self) -> Chooser:
        choices = {HUMAN: "me"} | {player: player for player in [*PLAYERS, *self._outside]}
        return Chooser(choices, self._setup.players[0], "one", folded=True)

    def _opponent_chooser(self) -> Chooser:
        """Return a chooser of three lines: the levels, a friend, and every other computer player."""
        others = [player for player in [*PLAYERS, *self._outside] if player not in _LEVELS]
        choices = {player: player for player in [*_LEVELS, HUMAN, *others]}
        choices[HUMAN] = "a friend"
        return Chooser(choices, self._setup.players[1], "two", breaks=(HUMAN, *others[:1]))

    @property
    def _is_sum(self) -> bool:
        return isinstance(self._setup.game, Sum)

    @property
    def _can_edit(self) -> bool:
        return self._is_sum or self._setup.game.position_option() is not None

    def compose(self) -> ComposeResult:
        yield TitleBar(f"{self._setup.game.title}: {self._setup.game.tagline}")
        with Container(classes="split"):
            with Vertical(classes="choices"):
                with Shelves():
                    yield Field("Opponent", self._players[1])
                    yield Field("Who starts", self._starter)
                    yield RulesForm(self._setup.game)
                    yield Field("Clock", self._clock)
                    yield Field("My seat", self._players[0])
                yield self._help
                yield self._verdict
                chips = [Chip("enter", "Play")]
                if self._can_edit:
                    chips.append(Chip("f2", "Build the sum" if self._is_sum else "Edit the board"))
                yield Buttons(*chips, loud=1)
            yield Board().data_bind(SetupScreen.scene)
        yield KeyBar()

    def on_mount(self) -> None:
        self._use(self._setup.game)

    def on_rules_form_changed(self, event: RulesForm.Changed) -> None:
        self._error = event.game if isinstance(event.game, GameError) else None
        if not isinstance(event.game, GameError) and event.game != self._setup.game:
            self._use(event.game)
        self._show()

    def on_chooser_chosen(self) -> None:
        one, two = (self._outside.get(chooser.value, chooser.value) for chooser in self._players)
        self._setup = replace(
            self._setup, players=(one, two), starter=Starter(self._starter.value), clock=self._clock.clock
        )
        self._show()

    def on_descendant_focus(self) -> None:
        self._show()

    def _use(self, game: AnyGame) -> None:
        self._setup = replace(self._setup, game=game)
        self._start = None
        self.scene = scene_of(Timeline.of(game))
        self._judge_start(game)
        self._show()

    @work(exclusive=True)
    async def _judge_start(self, game: AnyGame) -> None:
        if not self.hints_allowed:
            return
        async for analysis in analyses(
            self.arcade.engine, Channel.HINT, Question(Timeline.of(game), limits=Limits(1.0))
        ):
            self._start = analysis
            self._show()

    def _show(self) -> None:
        self._offer_starters()
        self._help.say(self._error or self._about_focused())
        self._verdict.update(self._who_wins() if self.hints_allowed and not self._error else "")

    def _offer_starters(self) -> None:
        """Word the choice of who starts for these players. Only a lone person can be favoured."""
        players = self._setup.players
        if players.count(HUMAN) == 1:
            me, computer = (Starter.ONE, Starter.TWO) if players[0] == HUMAN else (Starter.TWO, Starter.ONE)
            choices = {Starter.FAVOUR_ME: "so that I can win", me: "me", computer: "the opponent"}
        else:
            choices = {Starter.ONE: "my seat", Starter.TWO: "the opponent"}
            if self._setup.starter is Starter.FAVOUR_ME:
                self._setup = replace(self._setup, starter=Starter.ONE)
        self._starter.choices = {
            **{key.value: label for key, label in choices.items()},
            Starter.RANDOM: "at random",
        }
        self._starter.value = self._setup.starter.value

    def _about_focused(self) -> str:
        """Return the line of help for the control that has the focus."""
        game = self._setup.game
        name = focused_id(self)
        if name in game.options:
            return game.options[name].summary
        if name not in ("one", "two"):
            return _FIELD_HELP.get(name, "")
        one, two = self._setup.players
        player = one if name == "one" else two
        if player != HUMAN:
            return describe(player, game)
        return "Put a computer here, to watch two play." if name == "one" else "Take turns at this keyboard."

    def _who_wins(self) -> str:
        start = self._start
        if start is not None and (start.outcome or start.stage is Stage.SETTLED):
            alone, as_reason = _WHO_WINS[start.outcome]
            return as_reason if self._setup.starter is Starter.FAVOUR_ME else alone
        if start is not None and start.stage is Stage.PREPARING:
            return "Preparing the engine. You need not wait for it."
        return "Working out who can win..."

    def action_play(self) -> None:
        if not self.is_active:
            return
        if self._error is not None:
            self.app.bell()
            return
        setup = self._setup
        outcome = self._start.outcome if self._start else None
        self.arcade.remember_setup(setup.game.key, setup.stored())
        table = setup.table(starter_loses=outcome is Outcome.LOSS)
        self.app.switch_screen(GameScreen(table))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit" or self._can_edit

    def action_edit(self) -> None:
        def use(game: AnyGame | None) -> None:
            if game is not None:
                self.query_one(RulesForm).fill(game)
                self._use(game)

        editor = SumBuilderScreen(self._setup.game) if self._is_sum else EditorScreen(self._setup.game)
        self.app.push_screen(editor, use)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._setup.game))
