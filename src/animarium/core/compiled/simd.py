"""These operations let compiled code work on eight float32 values, or lanes, at a time.

The compiler will not vectorise loops as short as a small network's rows, so they are written with
these. Every operation rounds as its scalar form does, on any CPU. Arrays must be padded to a
multiple of `WIDTH`; nothing checks bounds.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

WIDTH = 8
_LINE = 64

Lanes = Any
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class _LanesType(numba.types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def padded(count: int) -> int:
    """Return `count` rounded up to a multiple of `WIDTH`."""
    return -(-count // WIDTH) * WIDTH


def aligned_zeros(shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Return an array that starts on a cache line, so that no vector in it straddles two."""
    room = np.zeros(math.prod(shape) + _LINE // 4, np.float32)
    return room[-room.ctypes.data % _LINE // 4 :][: math.prod(shape)].reshape(shape)


def _address(context: Any, builder: Any, array_type: Any, array: Any, start: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _VECTOR.as_pointer())


def _is_row(array: Any) -> bool:
    return bool(array.dtype == numba.float32 and array.layout == "C")


def _load(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=4, typ=_VECTOR)

    return (_LANES(array, numba.intp), emit) if _is_row(array) else None


def _load_shorts(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        shorts = ir.VectorType(ir.IntType(16), WIDTH)
        address = builder.bitcast(_address(context, builder, array, *values), shorts.as_pointer())
        return builder.sitofp(builder.load(address, align=2, typ=shorts), _VECTOR)

    return (
        (_LANES(array, numba.intp), emit)
        if (array.dtype, array.layout) == (numba.int16, "C")
        else None
    )


def _store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=4)

    return (numba.void(array, numba.intp, _LANES), emit) if _is_row(array) else None


def _prefetch(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, array, *values), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # data, to read soon

    return numba.void(array, numba.intp), emit


def _spread(_: Any, value: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), values[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, WIDTH)(None))

    return _LANES(numba.float32), emit


def _lane(_: Any, lanes: Any, index: Any) -> Any:
    return numba.float32(_LANES, numba.intp), lambda _, b, __, values: b.extract_element(*values)


def _at_most(_: Any, left: Any, right: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<=", *values), ir.IntType(WIDTH))
        return builder.zext(bits, cgutils.intp_t)

    return numba.intp(_LANES, _LANES), emit


def _choose(_: Any, bits: Any, chosen: Any, other: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        flags = ir.VectorType(ir.IntType(1), WIDTH)
        mask = builder.bitcast(builder.trunc(values[0], ir.IntType(WIDTH)), flags)
        return builder.select(mask, *values[1:])

    return _LANES(numba.intp, _LANES, _LANES), emit


def _each(function: str) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.{function}.v{WIDTH}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    return intrinsic(lambda _, lanes: (_LANES(_LANES), emit))


def _pairwise(instruction: Callable[[Any, Any, Any], Any]) -> Any:
    def define(_: Any, left: Any, right: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda _, builder, __, values: instruction(builder, *values)

    return intrinsic(define)


def _define_operator(symbols: tuple[Any, ...], instruction: str) -> None:
    apply = _pairwise(getattr(ir.IRBuilder, instruction))

    def implement(left: Any, right: Any) -> Any:
        def run(left: Any, right: Any) -> Any:
            return apply(left, right)

        return run if left == right == _LANES else None

    for symbol in symbols:
        overload(symbol, strict=False)(implement)


_define_operator((operator.add, operator.iadd), "fadd")
_define_operator((operator.sub, operator.isub), "fsub")
_define_operator((operator.mul,), "fmul")
_define_operator((operator.truediv,), "fdiv")

load = intrinsic(_load)
"""`load(array, start)` returns the values from flat index `start`."""
load_shorts = intrinsic(_load_shorts)
"""`load_shorts(array, start)` does the same from an array of int16."""
store = intrinsic(_store)
"""`store(array, start, lanes)` writes the values from flat index `start`."""
prefetch = intrinsic(_prefetch)
"""`prefetch(array, start)` asks for the cache line at a flat index, without waiting for it."""
spread = intrinsic(_spread)
"""`spread(value)` puts one value in every lane."""
lane = intrinsic(_lane)
"""`lane(lanes, index)` returns one of the values."""
at_most = intrinsic(_at_most)
"""`at_most(a, b)` returns an integer with bit i set where `a[i] <= b[i]`. NaN compares false."""
choose = intrinsic(_choose)
"""`choose(bits, a, b)` takes lane i from `a` where bit i is set, and else from `b`."""
first_lane = trailing_zeros
"""`first_lane(bits)` returns the index of the lowest bit that is set."""
nearest_whole, root = _each("rint"), _each("sqrt")
smaller = _pairwise(lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
larger = _pairwise(lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))
