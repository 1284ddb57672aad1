"""Small scenarios, and running them in this process."""

from pathlib import Path

import yaml

from animarium import api


def agent(name="khepera", controller="neuromodulated", **rest):
    controller = controller if isinstance(controller, dict) else {"type": controller}
    return {"name": name, "body": "khepera", "controller": controller, **rest}


def cruiser(name="khepera", forward=0.0, turn=0.0, **rest):
    return agent(name, {"type": "stages:Cruise", "forward": forward, "turn": turn}, **rest)


def write(*agents, path="scenario.yaml", duration=5, **world):
    Path(path).write_text(yaml.safe_dump({"duration": duration, "world": world, "agents": agents}))
    return path


def simulate(*agents, **world):
    return api.simulate(write(*agents, **world))


def advance(simulation, seconds):
    """Go on whatever the scenario's duration, and whoever dies."""
    until = simulation.time + seconds - 1e-9
    while simulation.time < until:
        simulation.turn()
