"""Fill a MAP-Elites archive of foragers with pyribs: `python with_pyribs.py [GENERATIONS]`."""

import sys

import numpy as np
from ribs.archives import GridArchive
from ribs.emitters import IsoLineEmitter
from ribs.schedulers import Scheduler

from animarium import api

generations = int(sys.argv[1]) if sys.argv[1:] else 100


def behaviour(lives: list[dict]) -> np.ndarray:
    """Return a brain's mean speed, and the share of its meals that were poison."""
    speed = np.mean([life["distance"] / life["lifespan"] for life in lives])
    fruit, poison = (sum(life["ate"][kind] for life in lives) for kind in ("fruit", "poison"))
    return np.array([speed, poison / max(fruit + poison, 1)])


with api.Evaluator("forager.yaml", seed=1) as evaluate:
    ranges, start = [(0, 0.5), (0, 1)], np.zeros(evaluate.size)
    archive = GridArchive(solution_dim=evaluate.size, dims=[10, 10], ranges=ranges, seed=1)
    emitter = IsoLineEmitter(archive, x0=start, iso_sigma=0.3, batch_size=100, seed=1)
    scheduler = Scheduler(archive, [emitter])
    for _ in range(generations):
        fitness, lives = evaluate.run(scheduler.ask())
        scheduler.tell(fitness, [behaviour(own) for own in lives])
    print(f"{len(archive)} of 100 cells are filled; the best scored {archive.stats.obj_max:.0f}")
    print("Wrote", evaluate.save(archive.best_elite["solution"], "brain.json"))
