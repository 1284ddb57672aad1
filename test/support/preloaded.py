"""What every forked command would otherwise load for itself."""

from importlib import import_module

from numba.core.registry import cpu_target

from animarium.scenario.files import load_scenario, shipped_scenarios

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
cpu_target.target_context.refresh()
