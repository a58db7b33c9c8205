"""128 bytes as one value, for kernels.

LLVM maps each operation to whatever vector instructions the processor has. Unlike a loop that it
vectorizes by itself, these keep a running result in registers. Nothing checks bounds, so an array
that is read in lanes has to be padded to a multiple of `LANES`.

numba's cache does not see a change to this file: touch `kernels.py` after making one.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir

from solver.jit import before_kernels

LANES = 128
_BYTE, _INT = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, LANES)
_SUMS = ir.VectorType(ir.IntType(16), LANES)
_FLAGS = ir.VectorType(ir.IntType(1), LANES)
_NONE, _TRUE = _BYTE.as_pointer()(None), ir.IntType(1)(1)


@cache
def _vector_type(name: str) -> Any:
    """numba's type for "lanes", which are bytes, or for "sums", which have 16 bits each."""
    from numba import types
    from numba.extending import models, register_model

    class Lanes(types.Type):  # type: ignore[misc]
        pass

    vector = _VECTOR if name == "lanes" else _SUMS
    register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, vector))
    return Lanes(name)


def _operation(result: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a kernel's operation of up to four arguments from a function that emits its code.

    `result` is "lanes", "sums", or the name of one of numba's types.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        before_kernels(lambda: _register(emit, result))
        return emit

    return define


def _register(emit: Callable[..., Any], result: str) -> None:
    from numba import types
    from numba.extending import lower_builtin, type_callable

    def lowered(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        """An array as a pointer to its first item, and any integer as 64 bits."""
        if isinstance(kind, types.Array):
            return context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Integer):
            return context.cast(builder, value, kind, types.int64)
        return value

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        return emit(builder, *(lowered(context, builder, *pair) for pair in pairs))

    kind = _vector_type(result) if result in ("lanes", "sums") else getattr(types, result)
    by_arity = (
        lambda: kind,
        lambda a: kind,
        lambda a, b: kind,
        lambda a, b, c: kind,
        lambda a, b, c, d: kind,
    )
    arity = emit.__code__.co_argcount - 1
    type_callable(emit)(lambda _: by_arity[arity])
    lower_builtin(emit, *[types.Any] * arity)(generate)


def _at(builder: Any, array: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [offset]), kind.as_pointer())


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, arguments)


def _spread(builder: Any, value: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), builder.trunc(value, kind.element), _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@_operation("lanes")
def fill(builder: Any, value: Any) -> Any:
    """`value` in every lane."""
    return _spread(builder, value, _VECTOR)


@_operation("lanes")
def load(builder: Any, array: Any, offset: Any) -> Any:
    """The bytes of a contiguous array from `offset` on, counted as in `array.flat`."""
    return builder.load(_at(builder, array, offset, _VECTOR), typ=_VECTOR, align=1)


@_operation("none")
def store(builder: Any, array: Any, offset: Any, lanes: Any) -> Any:
    builder.store(lanes, _at(builder, array, offset, _VECTOR), align=1)
    return _NONE


@_operation("none")
def prefetch(builder: Any, array: Any, offset: Any) -> Any:
    """Ask for what `load` would read, without waiting for it. It may be out of bounds."""
    for_reading, keep_close, as_data = map(ir.IntType(32), (0, 3, 1))
    for line in range(0, LANES, 64):
        place = _at(builder, array, builder.add(offset, _INT(line)), _BYTE)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), place, for_reading, keep_close, as_data)
    return _NONE


@_operation("lanes")
def load_bits(builder: Any, bitset: Any, offset: Any) -> Any:
    """The bits of a bitset from bit `offset` on, each as 0 or 1.

    Not by a cast from a 128-bit integer, which gave wrong counts when compiled for AVX2.
    """
    packed = ir.VectorType(_BYTE, LANES // 8)
    place = _at(builder, bitset, builder.lshr(offset, _INT(3)), packed)
    eights = builder.load(place, typ=packed, align=1)
    homes = ir.VectorType(ir.IntType(32), LANES)([lane // 8 for lane in range(LANES)])
    spread = builder.shuffle_vector(eights, eights, homes)
    mine = builder.and_(spread, _VECTOR([1 << lane % 8 for lane in range(LANES)]))
    return builder.zext(builder.icmp_unsigned("!=", mine, _VECTOR(None)), _VECTOR)


@_operation("none")
def add_into(builder: Any, array: Any, offset: Any, lanes: Any, factor: Any) -> Any:
    """Add the lanes or sums, times `factor`, to an array of int32, from `offset` on."""
    wide = ir.VectorType(ir.IntType(32), LANES)
    place = _at(builder, array, offset, wide)
    products = builder.mul(builder.zext(lanes, wide), _spread(builder, factor, wide))
    sums = builder.add(builder.load(place, typ=wide, align=4), products)
    builder.store(sums, place, align=4)
    return _NONE


@_operation("lanes")
def add(builder: Any, left: Any, right: Any) -> Any:
    """Sums, which stop at 255."""
    return _call(builder, f"llvm.uadd.sat.v{LANES}i8", _VECTOR, left, right)


@_operation("lanes")
def add_unless(builder: Any, left: Any, right: Any, flags: Any) -> Any:
    """Such sums where `flags` is 0, and else `left`."""
    sums = _call(builder, f"llvm.uadd.sat.v{LANES}i8", _VECTOR, left, right)
    return builder.select(builder.icmp_unsigned("==", flags, _VECTOR(None)), sums, left)


@_operation("lanes")
def lesser(builder: Any, left: Any, right: Any) -> Any:
    return _call(builder, f"llvm.umin.v{LANES}i8", _VECTOR, left, right)


@_operation("lanes")
def count_equal(builder: Any, counts: Any, left: Any, right: Any) -> Any:
    """`counts`, plus 1 where the lanes are equal. After 255 comes 0."""
    return builder.sub(counts, builder.sext(builder.icmp_unsigned("==", left, right), _VECTOR))


@_operation("sums")
def no_sums(builder: Any) -> Any:
    """Zero in every lane, with room for 16 bits."""
    return _SUMS(None)


@_operation("sums")
def add_to_sums(builder: Any, sums: Any, lanes: Any) -> Any:
    return builder.add(sums, builder.zext(lanes, _SUMS))


@_operation("lanes")
def common_bits(builder: Any, left: Any, right: Any) -> Any:
    return builder.and_(left, right)


@_operation("lanes")
def either_bits(builder: Any, left: Any, right: Any) -> Any:
    return builder.or_(left, right)


@_operation("lanes")
def bit_in(builder: Any, places: Any, byte: Any) -> Any:
    """That byte of a bitset in which only the bit at each lane's place is set."""
    one, three, seven = (_VECTOR([value] * LANES) for value in (1, 3, 7))
    here = builder.icmp_unsigned("==", builder.lshr(places, three), _spread(builder, byte, _VECTOR))
    return builder.select(here, builder.shl(one, builder.and_(places, seven)), _VECTOR(None))


@_operation("lanes")
def differing_bits(builder: Any, left: Any, right: Any) -> Any:
    return builder.xor(left, right)


@_operation("boolean")
def any_above(builder: Any, lanes: Any, limits: Any) -> Any:
    whole = ir.IntType(LANES)
    flags = builder.bitcast(builder.icmp_unsigned(">", lanes, limits), whole)
    return builder.icmp_unsigned("!=", flags, whole(0))


@_operation("int64")
def first_bit(builder: Any, lanes: Any) -> Any:
    """The place of the first bit that is set, of all `8 * LANES`. There has to be one."""
    flags = builder.bitcast(builder.icmp_unsigned("!=", lanes, _VECTOR(None)), ir.IntType(LANES))
    lane = builder.trunc(builder.cttz(flags, _TRUE), _INT)
    bit = builder.cttz(builder.extract_element(lanes, lane), _TRUE)
    return builder.add(builder.shl(lane, _INT(3)), builder.zext(bit, _INT))
