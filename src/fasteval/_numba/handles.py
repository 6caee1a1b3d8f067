"""Lets a Terminals or an Indexer into compiled code, as an argument or as a global.

There it is a handle: the address of what was prepared, and a reference that keeps that alive.
"""

from typing import Any

from fasteval._base.imports import require
from fasteval._core import exports
from fasteval._core.solver import PreparedBoards, PreparedIndex
from fasteval._numba.intrinsics import cgutils, extending, intrinsic, ir, numba

_Type: Any = numba.types.Type
_StructModel: Any = extending.models.StructModel
_GLOBALS: list[object] = []  # whose addresses are in compiled code


class HandleType(_Type):  # type: ignore[misc]
    pass


@extending.register_model(HandleType)
class _HandleModel(_StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: HandleType) -> None:
        members = [
            ("address", numba.int64),
            ("parent", numba.types.pyobject),
            ("meminfo", numba.types.MemInfoPointer(numba.types.voidptr)),
        ]
        super().__init__(manager, kind, members)


def _unbox(kind: HandleType, prepared: Any, unboxer: Any) -> Any:
    python, builder = unboxer.pyapi, unboxer.builder
    handle = cgutils.create_struct_proxy(kind)(unboxer.context, builder)
    address_of = python.unserialize(python.serialize_object(exports.address_of))
    address = python.call_function_objargs(address_of, [prepared])
    handle.address, handle.parent = python.long_as_longlong(address), prepared
    handle.meminfo = python.nrt_meminfo_new_from_pyobject(cgutils.voidptr_t(None), prepared)
    python.decref(address)
    python.decref(address_of)
    return extending.NativeValue(handle._getvalue(), is_error=python.c_api_error())


def _box(kind: HandleType, value: Any, boxer: Any) -> Any:
    parent = cgutils.create_struct_proxy(kind)(boxer.context, boxer.builder, value).parent
    boxer.pyapi.incref(parent)
    boxer.context.nrt.decref(boxer.builder, kind, value)
    return parent


def _lower_global(context: Any, builder: Any, kind: HandleType, prepared: object) -> Any:
    """Numba knows not to cache code that holds such addresses."""
    _GLOBALS.append(prepared)
    handle = cgutils.create_struct_proxy(kind)(context, builder)
    address = context.add_dynamic_addr(builder, exports.address_of(prepared), kind.name)
    handle.address = builder.ptrtoint(address, ir.IntType(64))
    handle.parent = context.add_dynamic_addr(builder, id(prepared), kind.name)
    return handle._getvalue()


def _address_reader(prepared_class: type, name: str) -> Any:
    """Gives the class its type, and returns the intrinsic that takes only that type."""
    wanted = HandleType(name)
    extending.typeof_impl.register(prepared_class)(lambda value, context: wanted)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.create_struct_proxy(wanted)(context, builder, arguments[0]).address

    def declare(typing_context: Any, handle: Any) -> Any:
        if handle != wanted:
            raise numba.TypingError(f"this needs a {name}, not {handle}")
        return numba.int64(wanted), generate

    def plain(prepared: object) -> int:
        if not isinstance(prepared, prepared_class):
            raise TypeError(f"this needs a {name}, not {type(prepared).__name__}")
        return exports.address_of(prepared)

    return intrinsic(declare, plain)


extending.unbox(HandleType)(_unbox)
extending.box(HandleType)(_box)
require("numba.core.imputils", "numba").lower_constant(HandleType)(_lower_global)
terminals_address = _address_reader(PreparedBoards, "features.Terminals")
indexer_address = _address_reader(PreparedIndex, "features.Indexer")
