"""Whether stored data comes back whole."""

from pathlib import Path

import numpy as np

from animarium.core.state import pack, read_state, unpack
from animarium.runtime.simulation import Simulation
from animarium.scenario.files import load_scenario


def assert_kept(stored, found, place=""):
    """A later version may add keys, but lose or change none."""
    if place.endswith("physics.joints.fields.effort"):  # a result of the solver, which starts anew
        return
    if isinstance(stored, dict) and set(stored) == {"cells", "heights"}:  # a map, in any order
        order = np.argsort(stored["cells"])
        stored = {key: values[order] for key, values in stored.items()}
    if isinstance(stored, dict | list):
        for key in stored if isinstance(stored, dict) else range(len(stored)):
            assert_kept(stored[key], found[key], f"{place}.{key}")
    elif np.asarray(stored).dtype.kind == "f":
        np.testing.assert_allclose(found, stored, atol=1e-6, err_msg=place)
    else:
        np.testing.assert_equal(found, stored, place)


def assert_restored_whole(folder):
    stored = read_state(Path(folder, "state.npz"))
    with Simulation(load_scenario(f"{folder}/scenario.yaml"), stored) as simulation:
        restored = unpack(pack(simulation.start_here().save_state()), "restored")
    for part in ("scenario", "world", "stages"):
        assert_kept(stored[part], restored[part], part)
