import pickle
from dataclasses import field, replace

from games.frozen import Frozen


class Point(Frozen):
    x: int
    y: int = 0
    note: str = field(default="", compare=False, repr=False)


class Vector(Frozen):
    x: int
    y: int = 0


class Token(Frozen, eq=False):
    names: list[str]


def test_equal_fields_make_equal_values_of_one_class_only():
    assert Point(1) == Point(1, 0, "aside") == pickle.loads(pickle.dumps(Point(1)))
    assert len({Point(1), Point(1, 0, "aside"), replace(Point(1), y=2), Vector(1)}) == 3
    assert Point(1) != (1, 0)
    assert repr(Point(1, 2, "aside")) == "Point(x=1, y=2)"


def test_without_eq_each_is_its_own():
    token = Token([])
    assert {token: 1}[token] == 1
    assert token != Token([])
