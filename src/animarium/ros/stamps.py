"""This module converts between simulation ticks and ROS time stamps."""

from functools import lru_cache
from typing import NamedTuple

from builtin_interfaces.msg import Time

SECOND = 10**9
PROBE = 0
"""This stamp marks a probe, a message that only tests a connection. No tick has it."""


def nanoseconds(stamp: Time) -> int:
    return int(stamp.sec * SECOND + stamp.nanosec)


@lru_cache(maxsize=4)
def as_message(nanoseconds: int) -> Time:
    """Return a stamp. It is shared, since every node needs the same one, so do not change it."""
    sec, nanosec = divmod(nanoseconds, SECOND)
    return Time(sec=sec, nanosec=nanosec)


class Stamps(NamedTuple):
    """This is the clock of one episode, which gives each physics tick a ROS stamp."""

    offset: int
    """This is the stamp of tick 0, in nanoseconds."""
    physics_rate: int

    def at(self, tick: int) -> int:
        return self.offset + tick * SECOND // self.physics_rate

    def message(self, tick: int) -> Time:
        return as_message(self.at(tick))

    def tick(self, stamp: int) -> int | None:
        """Return the tick that has exactly this stamp, or None if there is none."""
        tick = ((stamp - self.offset) * self.physics_rate + SECOND // 2) // SECOND
        return tick if tick >= 0 and self.at(tick) == stamp else None

    def after(self, tick: int, physics_rate: int) -> "Stamps":
        """Return the next episode's clock, which starts on the first whole second after `tick`."""
        return Stamps((self.at(tick) // SECOND + 1) * SECOND, physics_rate)
