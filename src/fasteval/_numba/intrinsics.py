"""Steps that Numba's Python cannot express, and the way into the core's C functions."""

import ctypes
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from fasteval._base.imports import require
from fasteval._base.types import Array
from fasteval._core import exports
from fasteval._model.cards import CARDS

numba = require("numba", "numba")
extending = require("numba.extending", "numba")
cgutils = require("numba.core.cgutils", "numba")
ir = require("llvmlite.ir", "numba")
_Function = TypeVar("_Function", bound=Callable[..., Any])
_NEEDS_FLOATS = "reach and out must be contiguous 1-D arrays, both of float32 or both of float64"


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, nogil=True, forceinline=True, _nrt=False))


def intrinsic(declare: Callable[..., Any], plain: Callable[..., Any]) -> Any:
    """Under NUMBA_DISABLE_JIT, Python itself runs the functions, and needs a plain twin."""
    return plain if numba.config.DISABLE_JIT else extending.intrinsic(declare)


def linked(name: str, result: str, *arguments: str) -> Any:
    """A C function of the core. Cached code finds it by name, as its address changes."""
    address = exports.ADDRESSES[name]
    if numba.config.DISABLE_JIT:
        kinds = (getattr(ctypes, f"c_{kind}") for kind in (result, *arguments))
        return ctypes.CFUNCTYPE(*kinds)(address)
    require("llvmlite.binding", "numba").add_symbol(f"fasteval_{name}", address)
    signature = getattr(numba, result)(*(getattr(numba, kind) for kind in arguments))
    return numba.types.ExternalFunction(f"fasteval_{name}", signature)


def _declare_count_bits(typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


def _declare_integer(typing_context: Any, number: Any) -> Any:
    """Widens an integer to 64 bits. A float fails to compile, rather than be rounded to a card."""
    if not isinstance(number, numba.types.Integer):
        raise numba.TypingError(f"a card is an integer, and so is an index, not {number}")
    return numba.int64(numba.int64), lambda context, builder, signature, arguments: arguments[0]


def _declare_add_terms(typing_context: Any, hand: Any, terms: Any) -> Any:
    """Adds a card's two terms to a hand as one vector, which halves the loads."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pair = ir.VectorType(ir.IntType(64), 2)
        vector, lanes = pair(None), [ir.IntType(32)(lane) for lane in range(2)]
        for lane in lanes:
            half = builder.extract_value(arguments[0], lane.constant)
            vector = builder.insert_element(vector, half, lane)
        address = context.make_array(terms)(context, builder, arguments[1]).data
        loaded = builder.load(builder.bitcast(address, pair.as_pointer()), align=8)
        total = builder.add(vector, loaded)
        return context.make_tuple(builder, hand, [builder.extract_element(total, i) for i in lanes])

    return hand(hand, terms), generate


def _declare_scratch(typing_context: Any) -> Any:
    """Room on the stack for a row of cards, as an array."""
    kind = numba.uint8[::1]

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row, one = context.make_array(kind)(context, builder), context.get_constant(numba.intp, 1)
        room = cgutils.alloca_once(builder, ir.IntType(8), size=CARDS)
        shape = [context.get_constant(numba.intp, CARDS)]
        context.populate_array(
            row, data=room, shape=shape, strides=[one], itemsize=one, meminfo=None
        )
        return row._getvalue()

    return kind(), generate


def _declare_check_floats(typing_context: Any, reach: Any, out: Any) -> Any:
    """Rows that the kernels could not use fail to compile."""
    for row in (reach, out):
        is_row = isinstance(row, numba.types.Array) and row.ndim == 1 and row.layout == "C"
        if not (is_row and row.dtype == reach.dtype and row.dtype in numba.types.real_domain):
            raise numba.TypingError(f"{_NEEDS_FLOATS}, not {reach} and {out}")
    if not out.mutable:
        raise numba.TypingError("out is read-only")
    return numba.void(reach, out), lambda context, *_: context.get_dummy_value()


def _check_floats(reach: Array, out: Array) -> None:
    is_rows = reach.ndim == out.ndim == 1 and reach.flags.c_contiguous and out.flags.carray
    if not (is_rows and reach.dtype == out.dtype and out.dtype in (np.float32, np.float64)):
        raise TypeError(_NEEDS_FLOATS)


add_terms = intrinsic(_declare_add_terms, lambda hand, terms: tuple((terms + hand).tolist()))
integer = intrinsic(_declare_integer, operator.index)
count_bits = intrinsic(_declare_count_bits, int.bit_count)
scratch = intrinsic(_declare_scratch, lambda: np.empty(CARDS, np.uint8))
check_floats = intrinsic(_declare_check_floats, _check_floats)
