"""Enki's speed on the nearest task it has. Runs on the system's Python, with python3-enki2."""

import random
import time

import pyenki

ARENA_CM, STEPS = 400, 100_000


class Avoider(pyenki.EPuck):
    def controlStep(self, seconds: float) -> None:  # noqa: N802
        infrared = self.proximitySensorValues
        blocked = infrared[0] + infrared[7] > 100
        self.leftSpeed, self.rightSpeed = (-10.0 if blocked else 10.0), 10.0


def steps_per_cpu_second(count: int) -> float:
    places, world = random.Random(0), pyenki.World(ARENA_CM, ARENA_CM)
    things = [Avoider(), *(pyenki.CircularObject(3, 6, -1) for _ in range(count))]
    for thing in things:
        thing.pos = (places.uniform(20, ARENA_CM - 20), places.uniform(20, ARENA_CM - 20))
        world.addObject(thing)
    started = time.process_time()
    for _ in range(STEPS):
        world.step(0.1)
    return STEPS / (time.process_time() - started)


print(steps_per_cpu_second(30), flush=True)
