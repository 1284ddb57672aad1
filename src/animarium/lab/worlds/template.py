"""Importing this module loads what a class's worlds share. They are forked from that process."""

import gc
import os
from contextlib import suppress

from animarium.lab.page.key import title
from animarium.lab.worlds import inner  # noqa: F401
from animarium.lab.worlds.process import TEMPLATE_SCENARIO
from animarium.runtime.simulation import simulate
from animarium.viz.solids.pieces import unit_meshes
from animarium.world.bullet.client import keep_spares

if scenario := os.environ.get(TEMPLATE_SCENARIO):
    # The first world meets any fault again, and reports it.
    with suppress(Exception), simulate(scenario) as simulation:
        simulation.step(0.3)  # which loads the compiled code
        simulation.save()
    keep_spares(2)  # a reset builds its world before it closes the old one
    unit_meshes()
    title("")
    gc.collect()
    gc.freeze()  # or each process would copy the pages that its collector walks
