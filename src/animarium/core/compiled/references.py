"""Compiled code can pass a large named tuple by reference.

Numba passes each array of a tuple as seven or more arguments, which makes every function that takes
it slow to compile. A reference is one argument, and costs nothing once the functions are inlined.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

Fields = TypeVar("Fields")


class _Reference(numba.types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"Reference({target})")


@register_model(_Reference)  # type: ignore[untyped-decorator]
def _model(manager: Any, kind: _Reference) -> Any:
    pointer = manager.lookup(kind.target).get_value_type().as_pointer()
    return models.PrimitiveModel(manager, kind, pointer)


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, kind: _Reference, name: str) -> Any:
        return dict(zip(kind.target.fields, kind.target.types, strict=True)).get(name)


@lower_getattr_generic(_Reference)  # type: ignore[untyped-decorator]
def _load_field(context: Any, builder: Any, kind: _Reference, pointer: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, kind.target.fields.index(name)))


def _refer(_: Any, fields: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        return cgutils.alloca_once_value(builder, values[0])

    return _Reference(fields)(fields), emit


reference = cast(Callable[[Fields], Fields], intrinsic(_refer))
"""`reference(fields)` reads like the named tuple, until the function that made it returns."""
