"""A short vector of floats for the kernels, which run one independent problem in each lane.

It is LLVM's portable vector type, lowered to whatever registers the processor has. Arithmetic mixes vectors and
numbers, and no operation lets one lane affect another. The exceptions are at the end: they treat a vector as four
quarters, for a kernel that runs four parts of each problem at a time.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

BYTES = 64  # a cache line: 8 float64 or 16 float32
_FUSE = ("contract",)  # a * b + c may be one instruction; nothing is reordered
intrinsic: Any = extending.intrinsic  # its annotations would have callers pass the typing context

# These two exist only inside compiled code, so Python has no class for them.
PerLane: TypeAlias = Any  # one vector: a number for each lane
Vectors: TypeAlias = Any  # a row of vectors, from `view` or `scratch`: indexing it gives a PerLane


def lanes(dtype: Any) -> int:
    return BYTES // np.dtype(dtype).itemsize


def zeros(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """An array of `shape` vectors, the lanes on an added last axis, with no vector across two cache lines."""
    size = prod(shape) * BYTES
    memory = np.zeros(size + BYTES, np.uint8)
    start = -memory.ctypes.data % BYTES
    return memory[start : start + size].view(dtype).reshape(*shape, lanes(dtype))


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.lanes = 8 * BYTES // dtype.bitwidth
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.lanes))


def _spread(context: Any, builder: Any, value: Any, given: Any, kind: Vector) -> Any:
    """`value` as a vector: a number goes into every lane."""
    if given == kind:
        return value
    empty = context.get_value_type(kind)(ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, given, kind.dtype), ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(ir.IntType(32), kind.lanes)(None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, index = signature.args[:2]
    data = context.make_array(array)(context, builder, arguments[0]).data
    vectors = builder.bitcast(data, context.get_value_type(Vector(array.dtype)).as_pointer())
    return builder.gep(vectors, [context.cast(builder, arguments[1], index, types.intp)], inbounds=True)


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """Vector number `index` of a C-contiguous array, whatever its shape. Bounds are not checked."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return Vector(array.dtype)(array, index), build


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Put a vector, or a number in every lane, where `load` would find it."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = _spread(context, builder, arguments[2], signature.args[2], Vector(array.dtype))
        builder.store(vector, _address(context, builder, signature, arguments), align=4)

    return types.void(array, index, value), build


@intrinsic
def splat(_: Any, number: Any) -> Any:
    """A float32 or float64 in every lane."""
    kind = Vector(number)
    return kind(number), lambda context, builder, _, arguments: _spread(context, builder, arguments[0], number, kind)


def _lanewise(emit: Callable[..., Any], *given: Any) -> Any:
    """The signature and code of an operation on vectors and numbers; `emit` gets the builder and all as vectors."""
    kind = next(argument for argument in given if isinstance(argument, Vector))

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, *(_spread(context, builder, value, was, kind) for value, was in pairs))

    return kind(*given), build


def _define(emit: Callable[..., Any], *operators: Any) -> None:
    """Give operators to vectors, as instructions: an overload would be compiled as a function of its own."""

    def result(a: Any, b: Any) -> Any:
        return next((kind for kind in (a, b) if isinstance(kind, Vector)), None)

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _lanewise(emit, *signature.args)[1](context, builder, signature, arguments)

    for name in operators:
        type_callable(name)(lambda _: result)
        for pair in (Vector, Vector), (Vector, types.Number), (types.Number, Vector):
            lower_builtin(name, *pair)(build)


_define(lambda builder, a, b: builder.fadd(a, b, flags=_FUSE), operator.add, operator.iadd)
_define(lambda builder, a, b: builder.fsub(a, b, flags=_FUSE), operator.sub, operator.isub)
_define(lambda builder, a, b: builder.fmul(a, b, flags=_FUSE), operator.mul, operator.imul)
_define(lambda builder, a, b: builder.fdiv(a, b), operator.truediv, operator.itruediv)


@intrinsic
def where_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where a < b, and `otherwise` in the rest."""

    def emit(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)

    return _lanewise(emit, a, b, then, otherwise)


def _on_bits(builder: Any, vector: Any, change: Callable[[Any, Any], Any]) -> Any:
    """Apply `change` to the lanes as integers, giving it the number of mantissa bits."""
    width, mantissa = (64, 52) if vector.type.element == ir.DoubleType() else (32, 23)
    integers = ir.VectorType(ir.IntType(width), vector.type.count)
    return builder.bitcast(
        change(builder.bitcast(vector, integers), integers([mantissa] * integers.count)), vector.type
    )


@intrinsic
def power_below(_: Any, x: Any) -> Any:
    """The largest power of two that is at most x, for positive x: a scale that divides without rounding."""

    def emit(builder: Any, x: Any) -> Any:
        return _on_bits(builder, x, lambda bits, mantissa: builder.shl(builder.lshr(bits, mantissa), mantissa))

    return _lanewise(emit, x)


@intrinsic
def bits_as_exponent(_: Any, x: Any) -> Any:
    """The float whose sign and exponent are the lowest bits of x: in float32, 2 ** n for x = 2 ** 23 + 127 + n."""
    return _lanewise(lambda builder, x: _on_bits(builder, x, builder.shl), x)


@intrinsic
def sqrt(_: Any, x: Any) -> Any:
    def emit(builder: Any, x: Any) -> Any:
        name = f"llvm.sqrt.v{x.type.count}{x.type.element.intrinsic_name}"
        return builder.call(
            cgutils.get_or_insert_function(builder.module, ir.FunctionType(x.type, [x.type]), name), [x]
        )

    return _lanewise(emit, x)


@intrinsic
def exponent(_: Any, x: Any) -> Any:
    """The whole part of the base-2 logarithm of positive x."""

    def emit(builder: Any, x: Any) -> Any:
        biased = _on_bits(builder, x, builder.lshr)
        whole = builder.bitcast(biased, ir.VectorType(ir.IntType(8 * BYTES // x.type.count), x.type.count))
        narrow = ir.VectorType(ir.IntType(32), x.type.count)
        bias = 1023 if x.type.element == ir.DoubleType() else 127
        return builder.sitofp(builder.sub(builder.trunc(whole, narrow), narrow([bias] * narrow.count)), x.type)

    return _lanewise(emit, x)


@intrinsic
def view(_: Any, array: Any) -> Any:
    """An array from `zeros` as a bare pointer to its vectors, to index and to hand to helpers.

    Handing over the array itself updates its reference count, atomically, which takes longer than a small helper.
    """
    pointer = types.CPointer(Vector(array.dtype))

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        return builder.bitcast(data, context.get_value_type(pointer))

    return pointer(array), build


@intrinsic
def onward(_: Any, vectors: Any, first: Any) -> Any:
    """The row of vectors from number `first` on."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.gep(arguments[0], [context.cast(builder, arguments[1], first, types.intp)], inbounds=True)

    return vectors(vectors, first), build


@intrinsic
def prefetch(_: Any, vectors: Any, index: Any) -> Any:
    """Ask the processor to fetch a vector that will soon be read. It is a hint, so the index may be out of bounds."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = builder.gep(arguments[0], [context.cast(builder, arguments[1], index, types.intp)])
        address = builder.bitcast(vector, cgutils.voidptr_t)
        to_read, keep_near, is_data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, to_read, keep_near, is_data])

    return types.void(vectors, index), build


@intrinsic(prefer_literal=True)
def scratch(_: Any, count: Any) -> Any:
    """Room on the stack for a constant number of float64 vectors. A few, at constant places, live in registers."""
    kind = Vector(types.float64)

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_value_type(kind), count.literal_value)

    return types.CPointer(kind)(count), build


def _quarter_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    vectors, index = signature.args[:2]
    whole = context.get_value_type(vectors.dtype)
    quarters = builder.bitcast(arguments[0], ir.VectorType(whole.element, whole.count // 4).as_pointer())
    return builder.gep(quarters, [context.cast(builder, arguments[1], index, types.intp)], inbounds=True)


def _pick(builder: Any, x: Any, y: Any, places: list[int]) -> Any:
    """A vector of the lanes at these places, counting through x and then through y."""
    return builder.shuffle_vector(x, y, ir.VectorType(ir.IntType(32), len(places))(places))


def _quarters(builder: Any, x: Any, y: Any, numbers: list[int]) -> Any:
    """Likewise, of whole quarters."""
    places = np.arange(2 * x.type.count).reshape(8, -1)[numbers]
    return _pick(builder, x, y, places.ravel().tolist())


@intrinsic
def load_quarter(_: Any, vectors: Any, index: Any) -> Any:
    """Quarter number `index` of a row of vectors, repeated four times to fill a vector."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        quarter = builder.load(_quarter_address(context, builder, signature, arguments), align=4)
        return _pick(builder, quarter, quarter, 4 * list(range(quarter.type.count)))

    return vectors.dtype(vectors, index), build


@intrinsic
def store_quarter(_: Any, vectors: Any, index: Any, value: Any) -> Any:
    """Put a vector's first quarter, or a number in each of its lanes, where `load_quarter` would find it."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        whole = _spread(context, builder, arguments[2], signature.args[2], vectors.dtype)
        quarter = _quarters(builder, whole, whole, [0])
        builder.store(quarter, _quarter_address(context, builder, signature, arguments), align=4)

    return types.void(vectors, index, value), build


@intrinsic
def sums_of_quarters(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """A vector whose first quarter is the sum of the four quarters of a, its second of those of b, and so on."""

    def emit(builder: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
        def fold(x: Any, y: Any, left: list[int], right: list[int]) -> Any:
            return builder.fadd(_quarters(builder, x, y, left), _quarters(builder, x, y, right))

        halves_of_ab = fold(a, b, [0, 1, 4, 5], [2, 3, 6, 7])
        halves_of_cd = fold(c, d, [0, 1, 4, 5], [2, 3, 6, 7])
        return fold(halves_of_ab, halves_of_cd, [0, 2, 4, 6], [1, 3, 5, 7])

    return _lanewise(emit, a, b, c, d)
