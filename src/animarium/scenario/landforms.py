"""`world.terrain` lists hills, stairs, blocks and bars, whose sizes the seed may draw."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from animarium.core.errors import brief, unknown
from animarium.core.settings import Coordinate, Length, Settings, as_spelt


def _as_pair(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value, value)


def _rising(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] > span[1]:
        raise ValueError(f"found {list(span)}; a range is written [low, high]")
    return span


Place = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_as_pair), AfterValidator(_rising)]
Height = Annotated[tuple[Length, Length], BeforeValidator(_as_pair), AfterValidator(_rising)]
"""Each is a number, or a range from which the seed draws one."""


class _Landform(Settings):
    at: tuple[Place, Place]
    """This is the centre of the landform."""
    size: tuple[Length, Length]


class Hills(_Landform):
    """Hills are random peaks and valleys that fade into the ground at their edges."""

    kind: Literal["hills"]
    relief: Height
    """This is the height from the lowest valley to the highest peak, along their middle in x."""
    wavelength: Length = 0.7


class Stairs(_Landform):
    """Stairs rise along x, and the last step is a landing that takes the rest of their length."""

    kind: Literal["stairs"]
    steps: int = Field(default=5, ge=1, le=100)
    rise: Height
    tread: Length = 0.2


class Block(_Landform):
    kind: Literal["block"]
    height: Height


class Bar(_Landform):
    kind: Literal["bar"]
    height: Height
    """The bar's underside is this high."""
    thickness: Length = 0.06


_KINDS: dict[str, type[_Landform]] = {"hills": Hills, "stairs": Stairs, "block": Block, "bar": Bar}


def _by_kind(data: Any) -> Any:
    if isinstance(data, _Landform):
        return data
    if not isinstance(data, dict):
        raise ValueError(f"found {brief(data)}; should be a mapping of keys to values")
    if str(kind := as_spelt(data.get("kind"), _KINDS)) not in _KINDS:
        raise ValueError(unknown("kind", kind, _KINDS))
    form = _KINDS[str(kind)].model_validate(data)
    if isinstance(form, Stairs) and form.size[0] <= form.tread * (form.steps - 1):
        raise ValueError(f"size: a length of {form.size[0]:g} leaves no room for the last step")
    return form


Landform = Annotated[Hills | Stairs | Block | Bar, BeforeValidator(_by_kind)]
