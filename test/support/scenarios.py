"""Small scenarios, and running them in this process."""

from contextlib import contextmanager
from pathlib import Path

import yaml

from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.simulation import Simulation
from animarium.scenario.files import load_scenario


def agent(name="khepera", controller="neuromodulated", **rest):
    controller = controller if isinstance(controller, dict) else {"type": controller}
    return {"name": name, "body": "khepera", "controller": controller, **rest}


def cruiser(name="khepera", forward=0.0, turn=0.0, **rest):
    return agent(name, {"type": "stages:Cruise", "forward": forward, "turn": turn}, **rest)


def write(*agents, path="scenario.yaml", duration=5, **world):
    Path(path).write_text(yaml.safe_dump({"duration": duration, "world": world, "agents": agents}))
    return path


@contextmanager
def simulate(*agents, **world):
    with Simulation(load_scenario(write(*agents, **world))) as simulation:
        simulation.start(DirectTransport())
        yield simulation


def advance(simulation, seconds):
    until = simulation.world.time + seconds - 1e-9
    while simulation.world.time < until:
        simulation.step()
