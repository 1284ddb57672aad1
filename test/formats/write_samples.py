"""Writes a small sample of every stored format: `python write_samples.py NEW_FOLDER`.

Run it when a format's number changes, and never again on a folder that has been released.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from animarium.runtime.simulation import simulate

COMMAND = (sys.executable, "-m", "animarium")
SMALL = {"population": 6, "elites": 1, "trials": 1, "lifetime": 2, "finalists": 2}
SMALL |= {"validation_trials": 1, "test_trials": 1}
EVOLUTION = ["--generations=2", *(f"--set=evolution.{key}={n}" for key, n in SMALL.items())]
CELLS = ["cells", "--set=world.size=[4,4]", "--set=world.cells.founders.tetrahedra.count=2"]
FLOCK = ["flock", "--set=world.physics=planar", "--set=agents.ruby.controller.predictor=online"]
FLOCK += ["--set=agents.sapphire.controller.predictor=backprop", "--set=world.size=[1,1]"]
FLOCK += ["--set=agents.ruby.count=1", "--set=agents.sapphire.count=1"]
FOLDERS = {
    "run_mixed": ["run", "mixed", "--duration=0.3"],
    "run_flock": ["run", *FLOCK, "--duration=1"],
    "run_cells": ["run", *CELLS, "--duration=1"],
    "run_recorded": ["run", "beca", "--duration=0.2", "--record"],
    "evolution_network": ["evolve", "forager", *EVOLUTION, "--set=evolution.start_from=forager"],
    "evolution_sweep": [
        *("evolve", "forager", *EVOLUTION, "--sweep=evolution.mutation=0.05"),
        "--set=evolution.parameters={max_speed: [0.1, 0.5]}",
    ],
    "evolution_rivals": ["evolve", "pursuit", *EVOLUTION, "--set=evolution.algorithm=ga"],
    "evolution_cma": ["evolve", "aggregation", *EVOLUTION],
    "evolution_cells": ["evolve", *CELLS, "--generations=1", "--set=world.cells.epoch_steps=100"],
    "training": ["train", "crab", "--episodes=1", "--duration=6"],
}


def animarium(*arguments):
    return subprocess.run([*COMMAND, *arguments], check=True, stdout=subprocess.PIPE).stdout


def main():
    os.environ |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "ROS_DOMAIN_ID": "39"}
    for folder, arguments in FOLDERS.items():
        animarium(*arguments, f"--out={folder}")
    Path("specimen.yaml").write_bytes(animarium("book", "write", "tetrahedron"))
    with subprocess.Popen([*COMMAND, "rehearse", "khepera4", "--out=rehearsal"]) as robot:
        try:
            animarium("drive", "khepera4", "--duration=0.5", "--out=drive")
        finally:
            robot.terminate()
    shutil.rmtree("rehearsal")
    for figure in (*Path().rglob("*.png"), *Path().rglob("*.svg")):
        figure.unlink()
    with simulate("beca") as simulation:
        simulation.step(3)
        for request in ("simulation", "environment", {"agent": "animat"}):
            name = request if isinstance(request, str) else "agent"
            Path(f"{name}.json").write_text(simulation.save(request))


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    os.chdir(sys.argv[1])
    main()
