"""Vectors and a lock for the kernels. LLVM splits each vector into whatever registers the processor has."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

WORDS = 8
CHANNELS = 32
_I16 = ir.IntType(16)
_I32 = ir.IntType(32)
_I64 = ir.IntType(64)
_FLOATS = ir.VectorType(ir.FloatType(), CHANNELS)


class _VectorType(types.Type):  # type: ignore[misc]
    """Numba's type for an LLVM vector of `count` integers."""

    def __init__(self, bits: int, count: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), count)
        super().__init__(f"Vector({bits}, {count})")

    def __reduce__(self) -> tuple[Any, ...]:
        return _VectorType, (self.llvm.element.width, self.llvm.count)


register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))
_LANES = _VectorType(64, WORDS)
_SUMS = _VectorType(32, CHANNELS)


def _operation(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make an intrinsic of a function of a builder and operands. An array comes as its address."""

    def decorate(emit: Callable[..., Any]) -> Callable[..., Any]:
        def typed(typing_context: Any, *kinds: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
                builder.features = context.codegen().magic_tuple()[2].split(",")
                operands = []
                for kind, value in zip(kinds[0], cgutils.unpack_tuple(builder, packed[0]), strict=True):
                    if isinstance(kind, types.Array):
                        value = context.make_array(kind)(context, builder, value).data
                    elif isinstance(kind, types.Integer):
                        value = context.cast(builder, value, kind, types.int64)
                    operands.append(value)
                made = emit(builder, *operands)
                return context.get_dummy_value() if result is types.void else made

            kinds = (types.StarArgTuple.from_types(kinds),)
            return result(*kinds), generate

        made: Callable[..., Any] = intrinsic(typed)
        return made

    return decorate


def _address(builder: Any, array: Any, at: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), kind.as_pointer())


def _load(builder: Any, array: Any, at: Any, element: Any, count: int) -> Any:
    return builder.load(_address(builder, array, at, ir.VectorType(element, count)), align=1)


def _pick(builder: Any, one: Any, other: Any, items: range | list[int]) -> Any:
    """Return a vector of these items of two vectors laid end to end."""
    return builder.shuffle_vector(one, other, ir.Constant(ir.VectorType(_I32, len(items)), list(items)))


def _spread(builder: Any, item: Any, count: int) -> Any:
    """Return a vector of `count` copies of one item."""
    single = builder.insert_element(ir.Constant(ir.VectorType(item.type, 1), None), item, _I32(0))
    return _pick(builder, single, single, [0] * count)


def _call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    """Call one of LLVM's own intrinsics by name."""
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


# 512 lanes of one bit each, in a table of int64 with WORDS columns.


@_operation(_LANES)
def lanes_at(builder: Any, table: Any, row: Any) -> Any:
    """Load a row of a table as lanes."""
    return _load(builder, table, builder.mul(row, _I64(WORDS)), _I64, WORDS)


@_operation(types.void)
def put_lanes(builder: Any, table: Any, row: Any, lanes: Any) -> None:
    """Store lanes in a row of a table."""
    builder.store(lanes, _address(builder, table, builder.mul(row, _I64(WORDS)), lanes.type), align=1)


@_operation(_LANES)
def lanes_of(builder: Any, word: Any) -> Any:
    """Return lanes that repeat one word: 0 for none set, and -1 for all."""
    return _spread(builder, word, WORDS)


@_operation(types.int64)
def count_lanes(builder: Any, lanes: Any) -> Any:
    """Return how many lanes are set."""
    counts = _call(builder, f"llvm.ctpop.v{WORDS}i64", lanes.type, lanes)
    return _call(builder, f"llvm.vector.reduce.add.v{WORDS}i64", _I64, counts)


@_operation(_LANES)
def xorshift(builder: Any, state: Any) -> Any:
    """The next state of a random generator in each word."""
    for shift, by in ((builder.shl, 13), (builder.lshr, 7), (builder.shl, 17)):
        state = builder.xor(state, shift(state, _spread(builder, _I64(by), WORDS)))
    return state


def _overload_for_lanes(symbol: Callable[..., Any], instruction: str) -> None:
    """Make one of Python's operators work on lanes, as the builder's method of this name."""

    @_operation(_LANES)
    def combine(builder: Any, one: Any, other: Any) -> Any:
        return getattr(builder, instruction)(one, other)

    def implementation_for(one: Any, other: Any) -> Any:
        if one == other == _LANES:
            return lambda one, other: combine(one, other)
        return None

    overload(symbol, inline="always", strict=False)(implementation_for)


for _symbol, _instruction in ((operator.and_, "and_"), (operator.or_, "or_"), (operator.xor, "xor")):
    _overload_for_lanes(_symbol, _instruction)


@_operation(_LANES)
def without(builder: Any, lanes: Any, others: Any) -> Any:
    """Return the lanes that are set in `lanes` and not in `others`."""
    return builder.and_(lanes, builder.not_(others))


# A sum of 32 bits for each of CHANNELS outputs, from inputs and weights of 16 bits.


@_operation(_SUMS)
def sums_at(builder: Any, array: Any, at: Any) -> Any:
    """Load sums from an array of int32."""
    return _load(builder, array, at, _I32, CHANNELS)


def _pair_instruction(features: list[str]) -> tuple[str, int]:
    """Return the x86 instruction that multiplies and adds pairs, if there is one, and its width in items."""
    if "+avx512bw" in features:
        return "avx512.pmaddw.d.512", 32
    if "+avx2" in features:
        return "avx2.pmadd.wd", 16
    return "", 8


@_operation(_SUMS)
def multiply_add(builder: Any, sums: Any, weights: Any, row: Any, inputs: Any, at: Any) -> Any:
    """Add two neighbouring inputs, each times its own weights. Those alternate along one row."""
    row = _load(builder, weights, builder.mul(row, _I64(2 * CHANNELS)), _I16, 2 * CHANNELS)
    pair = builder.load(_address(builder, inputs, at, _I32), align=1)
    name, width = _pair_instruction(builder.features)
    both = builder.bitcast(_spread(builder, pair, width // 2), ir.VectorType(_I16, width))
    pieces = []
    for start in range(0, 2 * CHANNELS, width):
        piece = _pick(builder, row, row, range(start, start + width))
        if name:
            products = _call(builder, f"llvm.x86.{name}", ir.VectorType(_I32, width // 2), piece, both)
        else:
            wide = builder.mul(
                *(builder.sext(vector, ir.VectorType(_I32, width)) for vector in (piece, both))
            )
            products = builder.add(*(_pick(builder, wide, wide, range(odd, width, 2)) for odd in (0, 1)))
        pieces.append(
            builder.add(_pick(builder, sums, sums, range(start // 2, (start + width) // 2)), products)
        )
    while len(pieces) > 1:
        whole = range(2 * pieces[0].type.count)
        pieces = [_pick(builder, pieces[at], pieces[at + 1], whole) for at in range(0, len(pieces), 2)]
    return pieces[0]


@_operation(types.void)
def put_rectified(builder: Any, outputs: Any, at: Any, sums: Any, shift: Any, keep: Any) -> None:
    """Scale the sums down, add what is there already if `keep` is -1, and clip to what 15 bits can hold."""
    earlier = builder.sext(_load(builder, outputs, at, _I16, CHANNELS), sums.type)
    shift, keep, low, high = (
        _spread(builder, builder.trunc(scalar, _I32), CHANNELS)
        for scalar in (shift, keep, _I64(0), _I64(2**15 - 1))
    )
    total = builder.add(builder.ashr(sums, shift), builder.and_(earlier, keep))
    for bound, limit in (("smax", low), ("smin", high)):
        total = _call(builder, f"llvm.{bound}.v{CHANNELS}i32", sums.type, total, limit)
    narrow = builder.trunc(total, ir.VectorType(_I16, CHANNELS))
    builder.store(narrow, _address(builder, outputs, at, narrow.type), align=1)


@_operation(_SUMS)
def widened(builder: Any, table: Any, row: Any) -> Any:
    """Load a row of a table of int16 as sums."""
    return builder.sext(_load(builder, table, builder.mul(row, _I64(CHANNELS)), _I16, CHANNELS), _SUMS.llvm)


@_operation(_SUMS)
def added(builder: Any, one: Any, other: Any) -> Any:
    return builder.add(one, other)


@_operation(_SUMS)
def larger(builder: Any, one: Any, other: Any) -> Any:
    return _call(builder, f"llvm.smax.v{CHANNELS}i32", one.type, one, other)


@_operation(types.void)
def put_scaled(builder: Any, floats: Any, at: Any, sums: Any, factor: Any) -> None:
    """Store the sums as floats, each times `factor`."""
    factors = _spread(builder, builder.fptrunc(factor, _FLOATS.element), CHANNELS)
    builder.store(
        builder.fmul(builder.sitofp(sums, _FLOATS), factors), _address(builder, floats, at, _FLOATS), align=1
    )


@_operation(types.float32)
def dot(builder: Any, sums: Any, floats: Any) -> Any:
    """Return the dot product of the sums and the first CHANNELS floats of an array."""
    terms = builder.fmul(
        builder.sitofp(sums, _FLOATS), _load(builder, floats, _I64(0), _FLOATS.element, CHANNELS)
    )
    while (half := terms.type.count // 2) > 0:
        terms = builder.fadd(*(_pick(builder, terms, terms, range(at, at + half)) for at in (0, half)))
    return builder.extract_element(terms, _I32(0))


@_operation(types.int64)
def exchange(builder: Any, array: Any, at: Any, value: Any) -> Any:
    """Put a value in an array of int64, and return the one that was there, in one step."""
    return builder.atomic_rmw("xchg", builder.gep(array, [at]), value, "acq_rel")
