"""What every forked command would otherwise load for itself."""

import gc
from importlib import import_module

from animarium.core.exiting import YOUNG_OBJECTS
from animarium.runtime.simulation import simulate
from animarium.scenario.files import load_scenario, shipped_scenarios

gc.set_threshold(YOUNG_OBJECTS)
for module in (
    "cli.app",
    "api.running",
    "api.evolving",
    "viz.plots.folder",
    "world.bullet.physics",
    "ros.viewers.telemetry",
    "ros.services",
    "ros.loop.host",
    "ros.loop.transport",
    "viz.films.rendering",
):
    import_module(f"animarium.{module}")
for scenario in shipped_scenarios():
    load_scenario(scenario)
import_module("scipy.spatial")
for scenario, physics in (("forager", "bullet"), ("forager", "planar"), ("beca", "planar")):
    with simulate(scenario, overrides={"world.physics": physics}) as simulation:
        simulation.step()  # this loads its compiled code
gc.freeze()  # or each fork would copy and search all that has been loaded
