"""The actions that step through the moves so far, or along a line of best play. The game stays."""

from functools import partial

from tui.table.actions import Act, Action
from tui.table.context import TableContext
from tui.table.help import HelpLevel


def stepping_actions(context: TableContext, *, may_browse: bool) -> dict[Act, Action]:
    adviser = context.adviser
    if adviser.help.line is not None:
        return {
            Act.EARLIER: Action("Earlier", partial(adviser.step_along_line, -1)),
            Act.LATER: Action("Later", partial(adviser.step_along_line, 1)),
            Act.RETURN: Action("Return", partial(adviser.set_level, HelpLevel.MOVE)),
        }
    ply = context.state_in_view.timeline.ply
    actions = {}
    if ply > 0 and may_browse:
        actions[Act.EARLIER] = Action("Earlier", partial(context.browse, ply - 1))
    if context.browsed is not None:
        actions[Act.LATER] = Action("Later", partial(context.browse, ply + 1))
        actions[Act.RETURN] = Action("Return", partial(context.browse, context.referee.state.timeline.ply))
    return actions
