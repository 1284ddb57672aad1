"""These kernels take the commands of many wheeled bodies, and step all of their worlds."""

import math

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.kernels.base import Indices, Mask
from animarium.core.kernels.tape import Recordable
from animarium.robot.drive import Drive, body_speeds
from animarium.world import grid
from animarium.world.arrays import MOST_CONTACTS, WorldArrays
from animarium.world.geometry import Arena, Floats, Spaces, X, Y, arena_of, shortest
from animarium.world.planar.kinematics import FIRST_BODY, NOTHING, move, separate

Touching = NDArray[np.int32]
NOW, BEFORE = 0, 1


@compiled
def hold_wheels(
    bodies: Indices, due: Indices, commands: Floats, drives: Floats, held: Floats, speeds: Floats
) -> bool:
    """Have each live body hold a left and a right wheel speed, or return True at a NaN or Inf."""
    for row in due[1 : due[0]]:
        body = bodies[row]
        drive = Drive(drives[body, 0], drives[body, 1], drives[body, 2], drives[body, 3])
        if not math.isfinite(commands[row, 0] + commands[row, 1]):
            return True
        left = min(max(commands[row, 0], -drive.max_wheel_speed), drive.max_wheel_speed)
        right = min(max(commands[row, 1], -drive.max_wheel_speed), drive.max_wheel_speed)
        held[body, 0], held[body, 1] = left, right
        speeds[body, 0], speeds[body, 1] = body_speeds(drive, left, right)
    return False


@compiled
def _listed(touched: Touching, thing: int) -> bool:
    for index in range(1, 1 + touched[0]):  # noqa: SIM110  numba compiles no generator
        if touched[index] == thing:
            return True
    return False


@compiled
def _touch(touched: Touching, thing: int) -> None:
    if touched[0] < MOST_CONTACTS and not _listed(touched, thing):
        touched[0] += 1
        touched[touched[0]] = thing


@compiled
def _part_discs(
    arena: Arena, poses: Floats, sizes: Floats, touching: Touching, crowd: grid.Grid, at: Floats
) -> None:
    """Push apart each pair that is close now, in the order of their places. `at` is scratch."""
    reach = 0.0
    for body in range(len(poses)):
        at[body, X], at[body, Y] = poses[body, X], poses[body, Y]
        reach = max(reach, 2 * sizes[body, 0])
    grid.fill_with_bodies(crowd, arena, poses)
    for first in range(len(poses)):
        found, count = crowd[grid.FOUND], 0
        for second in found[: grid.near(crowd, arena, at[first, X], at[first, Y], reach)]:
            dx, dy = shortest(arena, at[second, X] - at[first, X], at[second, Y] - at[first, Y])
            if second > first and dx * dx + dy * dy <= reach * reach:
                index, count = count, count + 1
                while index and found[index - 1] > second:
                    found[index], index = found[index - 1], index - 1
                found[index] = second
        for second in found[:count]:
            if separate(arena, poses, sizes, first, second):
                _touch(touching[first, NOW], FIRST_BODY - second)
                _touch(touching[second, NOW], FIRST_BODY - first)


@compiled
def _follow(
    arena: Arena, body: int, poses: Floats, last: Floats, alive: Mask, sums: tuple[Floats, Floats]
) -> None:
    """Add a body's move since `last` to its distance, and any jump at an edge to `wrapped`."""
    distance, wrapped = sums
    dx, dy = poses[body, X] - last[body, X], poses[body, Y] - last[body, Y]
    short_x, short_y = shortest(arena, dx, dy)
    if arena.wraps:
        wrapped[body, X] += short_x - dx
        wrapped[body, Y] += short_y - dy
    if alive[body]:
        distance[body] += math.sqrt(short_x * short_x + short_y * short_y)


@compiled
def _step_worlds(
    spaces: Spaces,
    clocks: tuple[Mask, Indices, Floats],
    bodies: tuple[Floats, Floats, Floats, Floats, Floats, Floats, Mask],
    sums: tuple[Floats, Floats],
    contacts: tuple[Touching, Indices],
    crowd: grid.Grid,
    scratch: Floats,
    steps: int,
    rate: int,
) -> None:
    running, ticks, times = clocks
    poses, last, sizes, speeds, wheel_speeds, wheel_angles, alive = bodies
    (touching, collisions), count, seconds = contacts, len(scratch), 1 / rate
    for world in range(len(running)):
        if not running[world]:
            continue
        arena, first, end = arena_of(spaces, world), world * count, (world + 1) * count
        for body in range(first, end):
            last[body, X], last[body, Y] = poses[body, X], poses[body, Y]
            for index in range(1 + touching[body, NOW, 0]):
                touching[body, BEFORE, index] = touching[body, NOW, index]
            touching[body, NOW, 0] = 0
        for _ in range(steps):
            for body in range(first, end):
                size, speed = sizes[body], speeds[body]
                thing = move(arena, poses[body], size[0], size[1], speed[0], speed[1], seconds)
                if thing != NOTHING:
                    _touch(touching[body, NOW], thing)
                for wheel in range(2):
                    wheel_angles[body, wheel] += wheel_speeds[body, wheel] * seconds
            if count > 1:
                own = poses[first:end], sizes[first:end], touching[first:end]
                _part_discs(arena, own[0], own[1], own[2], crowd, scratch)
        for body in range(first, end):
            _follow(arena, body, poses, last, alive, sums)
            for index in range(1, 1 + touching[body, NOW, 0]):
                collisions[body] += not _listed(touching[body, BEFORE], touching[body, NOW, index])
        ticks[world] += steps
        times[world] = ticks[world] / rate


def step_worlds(worlds: WorldArrays, steps: int, collisions: Indices, caller: Recordable) -> None:
    """Take some physics steps in each running world, and add new contacts to `collisions`."""
    w = worlds
    caller.invoke(
        _step_worlds,
        w.spaces,
        (w.running, w.tick, w.time),
        (w.pose, w.last, w.size, w.speeds, w.wheel_speeds, w.wheel_angles, w.alive),
        (w.distance, w.wrapped),
        (w.touching, collisions),
        w.body_grid,
        w.places,
        steps,
        w.settings.rate,
    )
