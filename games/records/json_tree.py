"""A tree in our JSON: a flat list of nodes, so that a long line is not a deep one."""

import re
from typing import Any

from games.errors import GameError
from games.game import AnyGame
from games.records.json_fields import field, game_of
from games.records.record import RecordError
from games.records.sgf_dialects import OURS
from games.text import paragraphs, plain, quoted
from games.variations import PASS, Node, Tree, check_count


def written(tree: Tree) -> list[dict[str, object]]:
    """Return a tree's nodes as objects. Each names its parent only if that is not the node before it."""
    nodes = []
    for index, node in enumerate(tree.nodes):
        fields: dict[str, object] = {} if node.parent == index - 1 else {"parent": node.parent}
        for name, value in zip(Node._fields[1:], node[1:], strict=True):
            if value or value == 0:
                fields[name] = node.set_up.settings if node.set_up and name == "set_up" else value
        if node.properties:
            fields["properties"] = dict(node.properties)
        nodes.append(fields)
    return nodes


def read(key: str, listed: list[Any]) -> Tree:
    """Return the tree of these objects, with every move checked. `key` names the game."""
    if (
        not listed
        or not all(isinstance(fields, dict) for fields in listed)
        or listed[0].get("set_up") is None
    ):
        raise RecordError('The record\'s "tree" must be a list of objects, and the first needs a "set_up".')
    check_count(len(listed), sum("set_up" in fields for fields in listed))
    nodes: list[Node] = []
    reached: list[tuple[AnyGame, Any]] = []
    for index, fields in enumerate(listed):
        try:
            nodes.append(_node(key, index, fields, reached))
        except GameError as error:
            raise RecordError(f"Node {index} of the tree: {error}") from None
    return Tree(tuple(nodes))


def _node(key: str, index: int, fields: dict[str, Any], reached: list[tuple[AnyGame, Any]]) -> Node:
    """Return the node that these fields describe, and add its game and position to `reached`."""
    parent = field(fields, "parent", int, index - 1)
    move = field(fields, "move", str, "")
    set_up = None
    if not min(0, index - 1) <= parent < index:
        raise RecordError("Its parent must come before it.")
    if fields.get("set_up") is not None:
        set_up = game_of(key, field(fields, "set_up", dict))
        move = PASS if move == PASS and index > 0 else ""
        if index and set_up.diagram_places != reached[0][0].diagram_places:
            raise RecordError("It is set up on another board.")
        reached.append((set_up, set_up.start()))
    else:
        game, position = reached[parent]
        if move:
            move = game.read_move(position, move)
            position = game.play(position, move)
        reached.append((game, position))
    node = Node(parent, move, set_up)
    return node if fields.keys() <= {"parent", "move"} else _noted(node, fields)


def _is_list_of_texts(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


def _noted(node: Node, fields: dict[str, Any]) -> Node:
    """Return the node with the comment, marks, properties and review among these fields."""
    marks = field(fields, "marks", list, [])
    properties = field(fields, "properties", dict, {})
    score = fields.get("score")
    if not all(_is_list_of_texts(mark) and len(mark) == 2 for mark in marks):
        raise RecordError('Each mark must be a place and a sign, like ["c3", "A"].')
    for name, values in properties.items():
        if not re.fullmatch("[A-Z]+", name) or name in OURS or not _is_list_of_texts(values):
            raise RecordError(f"{quoted(name)} is not a property that can be kept, with a list of texts.")
    if score is not None and not (isinstance(score, int | float) and 0 <= score <= 1):
        raise RecordError("Its score must be a number from 0 to 1.")
    return node._replace(
        comment=paragraphs(field(fields, "comment", str, "")),
        marks=tuple((plain(place), plain(sign)) for place, sign in marks),
        properties=tuple((name, tuple(map(paragraphs, values))) for name, values in properties.items()),
        score=None if score is None else float(score),
        mistake=paragraphs(field(fields, "mistake", str, "")),
    )
