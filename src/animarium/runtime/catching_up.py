"""A resumed run on PyBullet gets back its contact history, by repeating its last seconds."""

import warnings

from animarium import __version__
from animarium.control.external import ExternalSettings
from animarium.core.errors import AnimariumError, AnimariumWarning
from animarium.core.state import State, pack
from animarium.runtime.lockstep.transport import link_bodies
from animarium.runtime.loop import RENEWAL_SECONDS
from animarium.runtime.simulation import Simulation
from animarium.scenario.agents import STAGES
from animarium.world.snapshot import save_world


def catch_up(resumed: Simulation, saved: State) -> None:
    """Give a simulation that has not started the very world that was saved, or else warn."""
    world = resumed.world
    period = RENEWAL_SECONDS * world.settings.rate
    if world.settings.physics != "bullet" or (world.tick and not world.tick % period):
        return
    stages = (body.agent.stage(role) for body in world.bodies.values() for role in STAGES)
    repeatable = not any(isinstance(stage, ExternalSettings) for stage in stages)
    known = saved.get("version") == __version__ and "renewal" in saved
    if not (repeatable and known and _repeat(resumed, saved)) and world.tick:
        advice = (
            "this run will drift from an unbroken one. PyBullet cannot save its contacts, and its "
            "last seconds could not be repeated, as after a change from outside"
        )
        warnings.warn(advice, AnimariumWarning, stacklevel=1)


def _repeat(resumed: Simulation, saved: State) -> bool:
    """Run again from the last renewal, or the start, and take that world if it comes out equal."""
    try:
        again = Simulation(resumed.scenario, saved["renewal"], "state.npz").start_here()
    except AnimariumError:
        return False
    with again:
        try:
            near = 0 <= resumed.time - again.time <= RENEWAL_SECONDS
            while near and again.world.tick < resumed.world.tick:
                again.turn()
        except AnimariumError:
            return False
        if not near or pack(save_world(again.world)) != pack(saved["world"]):
            return False
        resumed.world, again.world = again.world, resumed.world
    resumed.links = link_bodies(resumed.world, resumed.world.bodies.values(), saved["stages"])
    return True
