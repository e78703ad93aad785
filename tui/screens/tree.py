"""The decision tree of a position, beside the board of the selected node."""

from collections.abc import Hashable

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalGroup
from textual.widgets import Label

from ai.analyse import Limits
from ai.study.tree.folding import ListBranches
from ai.study.tree.lines import Strategy
from ai.study.tree.nodes import DecisionTree, Line, Node
from ai.study.tree.proofs import Prove
from ai.study.tree.size import CountTree
from ai.worker import Channel, EngineError
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.screens.page import RULES, Page
from tui.text.tree import line_summary, size_summary, twins_text, verdict
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.forms import Field
from tui.widgets.tree_view import TreeView

BRANCHES_PER_PAGE = 40
COUNTING_SECONDS = 4.0
_GLANCE_SECONDS = 0.05
_STUDY_SECONDS = 1.0
_LINE_SECONDS = 0.2
_NO_LINE = "none"
_MOST_TWINS_NAMED = 7


class TreeScreen(Page[Timeline | None]):
    """A tree to explore. It returns the position to play on from, if the player chooses one.

    What the player asks for, branches and lines, runs on the hint channel. Proofs and counting run behind it.
    """

    DEFAULT_CSS = """
    TreeScreen {
        Field { padding: 0 1; }
        #panes { layout: horizontal; height: 1fr; }
        TreeView { width: 50%; max-width: 70; height: 1fr; }
        #notes { padding: 0 1; min-height: 4; max-height: 40%; }
        #notes Label { width: 100%; }
        #verdict { text-style: bold; }
        #summary { color: $accent; }
        #size { color: $text-muted; }
        &.-tall Field, &.-tall #notes { margin: 1 0; }
        &.-cramped #panes { layout: vertical; }
        &.-cramped TreeView { width: 100%; }
    }
    """
    AUTO_FOCUS = "TreeView"
    IS_ANALYSIS = True
    BINDINGS = [
        Binding("enter", "play_on", "play from here", tooltip="Play on from this position"),
        Binding(
            "right_square_bracket",
            "follow",
            "line",
            tooltip="Highlight greedy, mirror or perfect play from here",
        ),
        RULES,
    ]

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self.decisions = DecisionTree(timeline)
        self._view = TreeView(self.decisions)
        self._board = Board()
        self._lines = Chooser({name: name for name in (_NO_LINE, *map(str, Strategy))}, _NO_LINE, id="line")
        self._lines.can_focus = False
        self._verdict = Label(id="verdict", markup=False)
        self._summary = Label(id="summary", markup=False)
        self._extent = Label("Counting the whole tree...", id="size", markup=False)
        self._searched: dict[Hashable, float] = {}
        self._drawn: Node | None = None
        self._counted = False
        self._proving = False
        self._engine_failed = False

    def compose(self) -> ComposeResult:
        yield TitleBar(f"The decision tree of {self.decisions.root.timeline.game.name}")
        yield Field("Follow a line", self._lines)
        with Container(id="panes"):
            yield self._view
            yield self._board
        yield VerticalGroup(self._verdict, self._summary, self._extent, id="notes")
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "look", self._show)
        self._view.action_open()

    def on_tree_view_moved(self) -> None:
        self._show()
        if not self._proving:
            self._restart_proving()

    def on_tree_view_page_wanted(self) -> None:
        self._grow()

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        wanted = event.value != _NO_LINE
        self._drop_line()
        self.decisions.line = Line.starting(Strategy(event.value), self._view.selected) if wanted else None
        self._view.rebuild()
        self._grow()

    def _drop_line(self) -> None:
        """Close what only the line had opened, except on the way to the selection."""
        nodes = self.decisions.line.nodes if self.decisions.line else []
        above = set()
        ancestor = self._view.selected.parent
        while ancestor is not None:
            above.add(ancestor)
            ancestor = ancestor.parent
        for node in nodes:
            if not node.listed and node not in above and node not in self._view.listing:
                node.expanded = False
                node.children.clear()

    def _show(self) -> None:
        tree = self.decisions
        node = self._view.selected
        look = self.arcade.look
        tree.infer()
        if node is not self._drawn:
            self._drawn = node
            self._board.scene = scene_of(node.timeline)
        twins = twins_text(node, _MOST_TWINS_NAMED)
        folded = f" Folded with {node.move} as equivalent: {twins}." if twins else ""
        self._verdict.update(verdict(tree, node, look) + folded)
        self._summary.display = tree.line is not None
        self._summary.update(line_summary(tree, tree.line, look) if tree.line else "")
        self._view.refresh()

    @work(exclusive=True, group="grow")
    async def _grow(self) -> None:
        """Fetch the branches that are waited for, and then the rest of the highlighted line.

        Each step is kept as it arrives, so a newer request can take over at any time.
        """
        engine = self.arcade.engine
        view = self._view
        tree = self.decisions
        try:
            for node in list(view.listing):
                listing = ListBranches(
                    node.timeline, node.listed, node.listed + BRANCHES_PER_PAGE, node.likely
                )
                async for fan in engine.stream(Channel.HINT, listing):
                    node.add_page(fan)
                    view.listing.remove(node)
                    view.rebuild()
                    self._restart_proving()
            if (line := tree.line) and not line.ended:
                async for step in engine.stream(Channel.HINT, line.rest(Limits(_LINE_SECONDS, seed=0))):
                    tree.extend_line(line, step)
                    view.rebuild()
                view.reveal(line.nodes[-1])
            self._show()
        except EngineError as error:
            self._give_up(error)

    def _unproved(self, seconds: float) -> Node | None:
        """Return the next unproved node in sight that has not had this much search, or None."""
        nodes = (self._view.selected, *self._view.in_sight)
        open_nodes = (node for node in nodes if self.decisions.outcome(node) is None)
        return next((node for node in open_nodes if self._searched.get(node.key, 0) < seconds), None)

    def _restart_proving(self) -> None:
        if not self._engine_failed:
            self._proving = True
            self._search()

    @work(exclusive=True, group="search")
    async def _search(self) -> None:
        """Glance at each node in sight, then count the tree, and then study what is still unproved."""
        try:
            while True:
                if node := self._unproved(_GLANCE_SECONDS):
                    await self._search_node(node, _GLANCE_SECONDS)
                elif not self._counted:
                    await self._count()
                elif node := self._unproved(_STUDY_SECONDS):
                    await self._search_node(node, _STUDY_SECONDS)
                else:
                    break
        except EngineError as error:
            self._give_up(error)
        self._proving = False

    async def _search_node(self, node: Node, seconds: float) -> None:
        async for proofs in self.arcade.engine.stream(
            Channel.BACKGROUND, Prove(node.timeline, Limits(seconds))
        ):
            self.decisions.learn(proofs)
            self._show()
        self._searched[node.key] = seconds

    async def _count(self) -> None:
        counting = CountTree(self.decisions.root.timeline, COUNTING_SECONDS)
        async for size in self.arcade.engine.stream(Channel.BACKGROUND, counting):
            self._extent.update(size_summary(size, COUNTING_SECONDS))
        self._counted = True

    def _give_up(self, error: EngineError) -> None:
        self._engine_failed = True
        self._view.listing.clear()
        self._extent.update(f"The tree is incomplete. {error}")
        self._show()

    def action_follow(self) -> None:
        self._lines.action_step(1)

    def action_play_on(self) -> None:
        if self.is_active:
            self.dismiss(self._view.selected.timeline)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self.decisions.root.timeline.game))
