"""This is the public Python API. Everything that is not named here may change between versions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from animarium.api.environment import make_env
    from animarium.api.evaluator import Evaluator
    from animarium.api.evolving import evolve
    from animarium.api.parallel_environment import make_parallel_env
    from animarium.api.running import Result, resume, run
    from animarium.api.vector_environment import make_vector_env
    from animarium.control.networks.base import Network, NetworkSettings
    from animarium.core.controls import Control
    from animarium.core.errors import AnimariumError, AnimariumWarning, InputError, RunError
    from animarium.core.kernels.stage import KernelStage
    from animarium.core.shapes import Line, Sector
    from animarium.core.signals import Attitude, Image, JointState, Scan, Signals, Velocity
    from animarium.core.stage import PartSettings, Stage
    from animarium.creatures.human.clip import Clip
    from animarium.runtime.simulation import Simulation, simulate
    from animarium.viz.films.rendering import render
    from animarium.viz.plots.folder import plot
    from animarium.world.kernels import KernelRule, KernelSensor
    from animarium.world.parts import Rule, Sensor

# Imported on first use, so that a controller's module does not load plotting or physics.
_MODULES = {
    "api.running": ("run", "resume", "Result"),
    "api.evolving": ("evolve",),
    "api.environment": ("make_env",),
    "api.vector_environment": ("make_vector_env",),
    "api.parallel_environment": ("make_parallel_env",),
    "api.evaluator": ("Evaluator",),
    "control.networks.base": ("Network", "NetworkSettings"),
    "core.kernels.stage": ("KernelStage",),
    "world.kernels": ("KernelRule", "KernelSensor"),
    "runtime.simulation": ("simulate", "Simulation"),
    "viz.plots.folder": ("plot",),
    "viz.films.rendering": ("render",),
    "core.controls": ("Control",),
    "core.errors": ("AnimariumError", "AnimariumWarning", "InputError", "RunError"),
    "core.shapes": ("Line", "Sector"),
    "core.signals": ("Attitude", "Image", "JointState", "Scan", "Signals", "Velocity"),
    "core.stage": ("PartSettings", "Stage"),
    "world.parts": ("Rule", "Sensor"),
    "creatures.human.clip": ("Clip",),
}

__all__ = [
    "AnimariumError", "AnimariumWarning", "Attitude", "Clip", "Control", "Evaluator", "Image",
    "InputError", "JointState", "KernelRule", "KernelSensor", "KernelStage", "Line", "Network",
    "NetworkSettings", "PartSettings", "Result", "Rule", "RunError", "Scan", "Sector", "Sensor",
    "Signals", "Simulation", "Stage", "Velocity", "evolve", "make_env", "make_parallel_env",
    "make_vector_env", "plot", "render", "resume", "run", "simulate",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"animarium.{module}"), name)
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
