"""Signals travel between stages. Each is immutable, and exactly as precise as its ROS message."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray
from transforms3d.quaternions import quat2mat

_assign = object.__setattr__


def _floats(values: Iterable[float]) -> tuple[float, ...]:
    return tuple(map(float, values))


@dataclass(frozen=True, init=False)
class Signals:
    """These named numbers hold a percept, actions or inner state. On ROS: `animarium/Signals`."""

    names: tuple[str, ...]
    values: tuple[float, ...]

    def __init__(self, names: Iterable[str] = (), values: Iterable[float] = ()) -> None:
        _assign(self, "names", tuple(names))
        _assign(self, "values", _floats(values))
        if len(self.names) != len(self.values):
            raise ValueError(f"{len(self.names)} names for {len(self.values)} values")

    @classmethod
    def of(cls, values: Mapping[str, float]) -> "Signals":
        return cls(values, values.values())

    @classmethod
    def trusted(cls, names: tuple[str, ...], values: tuple[float, ...]) -> "Signals":
        """Return signals of a tuple of names and one of as many floats, with no checks."""
        signals = object.__new__(cls)
        own = vars(signals)
        own["names"], own["values"] = names, values
        return signals

    def __getitem__(self, name: str) -> float:
        if name not in self.names:
            raise KeyError(f"no signal '{name}' among: {', '.join(self.names)}")
        return self.values[self.names.index(name)]

    def get(self, name: str, default: float = 0.0) -> float:
        return self.values[self.names.index(name)] if name in self.names else default

    def columns(self) -> dict[str, float]:
        return dict(zip(self.names, self.values, strict=True))


@dataclass(frozen=True, init=False)
class Velocity:
    """A velocity is a forward speed in m/s and a left turn in rad/s. On ROS: `TwistStamped`."""

    forward: float
    turn: float

    def __init__(self, forward: float = 0.0, turn: float = 0.0) -> None:
        if not (math.isfinite(forward) and math.isfinite(turn)):
            raise ValueError(f"a velocity must be finite, not ({forward}, {turn})")
        _assign(self, "forward", float(forward))
        _assign(self, "turn", float(turn))

    def columns(self) -> dict[str, float]:
        return asdict(self)


@dataclass(frozen=True, init=False)
class JointState:
    """This holds joints in SI units. Each quantity is empty or has one value per name."""

    names: tuple[str, ...]
    position: tuple[float, ...]
    velocity: tuple[float, ...]
    effort: tuple[float, ...]

    def __init__(
        self,
        names: Iterable[str] = (),
        position: Iterable[float] = (),
        velocity: Iterable[float] = (),
        effort: Iterable[float] = (),
    ) -> None:
        _assign(self, "names", tuple(names))
        for quantity, given in (("position", position), ("velocity", velocity), ("effort", effort)):
            values = _floats(given)
            if len(values) not in (0, len(self.names)) or not math.isfinite(sum(values)):
                raise ValueError(f"{quantity} needs one finite value per joint, not {values}")
            _assign(self, quantity, values)

    @classmethod
    def trusted(cls, names: tuple[str, ...], *quantities: tuple[float, ...]) -> "JointState":
        """Return a state of three tuples of floats, with no checks, for the steps of a servo."""
        state = object.__new__(cls)
        own = vars(state)
        own["names"], (own["position"], own["velocity"], own["effort"]) = names, quantities
        return state

    def columns(self) -> dict[str, float]:
        return {
            f"{name}/{quantity}": value
            for quantity in ("position", "velocity", "effort")
            for name, value in zip(self.names, getattr(self, quantity), strict=False)
        }


@dataclass(frozen=True, init=False, eq=False)
class Scan:
    """A scan holds evenly spaced ranges, as REP 117 has them. On ROS: `LaserScan`."""

    angle_min: float
    angle_increment: float
    range_min: float
    range_max: float
    ranges: NDArray[np.float32]

    def __init__(
        self,
        angle_min: float = 0.0,
        angle_increment: float = 0.0,
        range_min: float = 0.0,
        range_max: float = 0.0,
        ranges: ArrayLike = (),
    ) -> None:
        rounded = np.array([angle_min, angle_increment, range_min, range_max], np.float32).tolist()
        for field, value in zip(self.__dataclass_fields__, rounded, strict=False):
            _assign(self, field, value)
        _assign(self, "ranges", np.array(ranges, np.float32))
        self.ranges.flags.writeable = False

    def with_ranges(self, ranges: NDArray[np.float32]) -> "Scan":
        """Return a scan of the same rays that holds other ranges."""
        scan = object.__new__(Scan)
        vars(scan).update(vars(self), ranges=np.array(ranges, np.float32))
        scan.ranges.flags.writeable = False
        return scan

    @property
    def directions(self) -> NDArray[np.float64]:
        """Each ray has one unit vector, in the sensor's frame."""
        return _directions(self.angle_min, self.angle_increment, len(self.ranges))

    def columns(self) -> dict[str, float]:
        return {str(ray): value for ray, value in enumerate(self.ranges.tolist())}


@lru_cache(maxsize=32)
def _directions(first: float, increment: float, rays: int) -> NDArray[np.float64]:
    angles = [first + increment * ray for ray in range(rays)]
    directions = np.array([(math.cos(angle), math.sin(angle)) for angle in angles]).reshape(-1, 2)
    directions.flags.writeable = False
    return directions


@dataclass(frozen=True, init=False, eq=False)
class Image:
    """An image is rows of greys, or of red, green and blue, up to 255. On ROS: `Image`."""

    pixels: NDArray[np.uint8]

    def __init__(self, pixels: ArrayLike = ()) -> None:
        _assign(self, "pixels", np.array(pixels, np.uint8, ndmin=2))
        if self.pixels.shape[2:] not in ((), (3,)):
            raise ValueError(f"an image has rows and columns, not the shape {self.pixels.shape}")
        self.pixels.flags.writeable = False

    def columns(self) -> dict[str, float]:
        return {str(index): value for index, value in enumerate(self.pixels.ravel().tolist())}


@dataclass(frozen=True, init=False)
class Attitude:
    """This is a link's orientation (x, y, z, w), and its spin in its own frame. On ROS: `Imu`."""

    orientation: tuple[float, ...]
    angular_velocity: tuple[float, ...]

    def __init__(
        self,
        orientation: Iterable[float] = (0, 0, 0, 1),
        angular_velocity: Iterable[float] = (0, 0, 0),
    ) -> None:
        _assign(self, "orientation", _floats(orientation))
        _assign(self, "angular_velocity", _floats(angular_velocity))
        if (len(self.orientation), len(self.angular_velocity)) != (4, 3):
            raise ValueError("an attitude has four values of orientation and three of velocity")

    @property
    def rotation(self) -> NDArray[np.float64]:
        """This matrix turns the link's frame into a level one."""
        x, y, z, w = self.orientation
        return np.asarray(quat2mat((w, x, y, z)))

    def columns(self) -> dict[str, float]:
        names = [*(f"orientation/{a}" for a in "xyzw"), *(f"angular_velocity/{a}" for a in "xyz")]
        return dict(zip(names, self.orientation + self.angular_velocity, strict=True))


Signal = Signals | Velocity | JointState | Scan | Image | Attitude
_BY_NAME: dict[str, type[Signal]] = {kind.__name__: kind for kind in get_args(Signal)}


def save_signal(signal: Signal) -> dict[str, Any]:
    return {"type": type(signal).__name__, "fields": dict(vars(signal))}


def restore_signal(saved: Mapping[str, Any]) -> Signal:
    return _BY_NAME[saved["type"]](**saved["fields"])
