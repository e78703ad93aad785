"""Choose the rules, the players and who starts."""

from dataclasses import replace

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.reactive import var
from textual.widgets import Label

from ai.core.analysis import Analysis, Outcome, Stage
from ai.core.question import Limits, Question
from ai.players import PLAYERS
from ai.worker import Channel
from games.errors import GameError
from games.game import AnyGame
from games.timeline import Timeline
from tui.drawing.scene import Scene, scene_of
from tui.screens.editor import EditorScreen
from tui.screens.game import GameScreen
from tui.screens.page import RULES, Page
from tui.table.asking import analyses
from tui.table.choices import WHO, Setup, Starter
from tui.table.state import HUMAN
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.rules_form import RulesForm
from tui.widgets.shelves import Shelves

_FIELD_HELP = {
    "preset": "Ready-made choices for the options below.",
    "one": "Who plays one side: a person, a level or a classic strategy.",
    "two": "Who plays the other side: a person, a level or a classic strategy.",
    "starter": "Who makes the first move.",
}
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


class SetupScreen(Page[None]):
    AUTO_FOCUS = "#preset"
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
        self._setup = Setup.recalled(game, self.arcade.settings.setups.get(game.key))
        self._error: GameError | None = None
        self._start: Analysis | None = None
        who = {player: player for player in WHO}
        self._players = [
            Chooser(who, player, id) for player, id in zip(self._setup.players, ("one", "two"), strict=True)
        ]
        self._about = [Label(classes="about", markup=False) for _ in self._players]
        self._starter = Chooser({}, self._setup.starter, id="starter")
        self._verdict = Label(id="verdict", markup=False)
        self._help = Feedback()

    def compose(self) -> ComposeResult:
        yield TitleBar(f"{self._setup.game.title}: {self._setup.game.tagline}")
        with Container(id="setup"):
            with Shelves(id="form"):
                yield RulesForm(self._setup.game)
                yield self._help
                for number, (player, about) in enumerate(zip(self._players, self._about, strict=True), 1):
                    yield Field(f"Player {number}", player)
                    yield about
                yield Field("Who starts", self._starter)
                yield self._verdict
                yield Buttons(
                    Chip("enter", "Play"),
                    *[Chip("f2", "Edit the board")] * bool(self._setup.game.position_option()),
                )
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
        one, two = (player.value for player in self._players)
        self._setup = replace(self._setup, players=(one, two), starter=Starter(self._starter.value))
        self._show()

    def on_descendant_focus(self) -> None:
        self._show()

    def _use(self, game: AnyGame) -> None:
        self._setup, self._start = replace(self._setup, game=game), None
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
        game, players = self._setup.game, self._setup.players
        if players.count(HUMAN) == 1:
            me, computer = (Starter.ONE, Starter.TWO) if players[0] == HUMAN else (Starter.TWO, Starter.ONE)
            choices = {Starter.FAVOUR_ME: "whoever lets me win", me: "me", computer: "the computer"}
        else:
            choices = {Starter.ONE: "player 1", Starter.TWO: "player 2"}
            if self._setup.starter is Starter.FAVOUR_ME:
                self._setup = replace(self._setup, starter=Starter.ONE)
        self._starter.choices = {
            **{key.value: label for key, label in choices.items()},
            Starter.RANDOM: "at random",
        }
        self._starter.value = self._setup.starter.value
        for player, about in zip(players, self._about, strict=True):
            about.update("A person at this keyboard." if player == HUMAN else PLAYERS[player].describe(game))
        name = self.focused.id or "" if self.focused else ""
        summary = game.options[name].summary if name in game.options else _FIELD_HELP.get(name, "")
        self._help.say(self._error or summary)
        self._verdict.update(self._who_wins() if self.hints_allowed and not self._error else "")

    def _who_wins(self) -> str:
        start = self._start
        if start is not None and (start.outcome or start.stage is Stage.SETTLED):
            return _WHO_WINS[start.outcome][self._setup.starter is Starter.FAVOUR_ME]
        if start is not None and start.stage is Stage.PREPARING:
            return "Preparing the engine. You need not wait for it."
        return "Working out who can win..."

    def action_play(self) -> None:
        if not self.is_active:
            return
        if self._error is not None:
            self.app.bell()
            return
        setup, outcome = self._setup, self._start and self._start.outcome
        self.arcade.remember_setup(setup)
        table = setup.table(starter_loses=outcome is Outcome.LOSS)
        self.app.switch_screen(GameScreen(table))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit" or bool(self._setup.game.position_option())

    def action_edit(self) -> None:
        def use(game: AnyGame | None) -> None:
            if game is not None:
                self.query_one(RulesForm).fill(game)
                self._use(game)

        self.app.push_screen(EditorScreen(self._setup.game), use)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._setup.game))
