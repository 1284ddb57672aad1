"""Our rays against PyBullet's own, which share no code with them."""

import numpy as np
import pytest
from scenarios import advance, agent, cruiser, simulate
from transforms3d.euler import euler2mat

WORLD = {
    "size": [5, 5],
    "obstacles": [{"at": [1, -1, 0.1], "size": [0.3, 0.6, 0.2]}],
    "terrain": [{"kind": "hills", "at": [-1.3, -1.3], "size": [1.6, 1.2], "relief": 0.2}],
    "objects": [
        {"shape": shape, "count": 3, "size": 0.3} for shape in ("circle", "square", "triangle")
    ],
}


@pytest.mark.parametrize("seed", range(3))
def test_rays_meet_what_pybullet_holds_where_it_holds_it(seed):
    random, agreed, met = np.random.default_rng(seed), [], set()
    worm = agent("worm", "worm", body="worm", pose=[0, 0.8, seed])
    with simulate(cruiser(turn=1), worm, **WORLD) as simulation:
        advance(simulation, 0.5)
        physics = simulation.world.bullet
        for _ in range(40):
            mount = np.eye(4)
            mount[:3, :3] = euler2mat(*random.normal(0, random.choice([0.03, 1]), 3))
            low = random.integers(2)  # a ray that starts within a solid has no right answer
            mount[:3, 3] = (0, 0, 0.05) if low else (*random.uniform(-1.5, 1.5, 2), 0.5)
            rays, angles = physics.rays("khepera", "eye", 200, mount), random.uniform(-4, 4, 200)
            rays.aims[:] = 3 * np.column_stack([np.cos(angles), np.sin(angles)])
            hits = rays.cast(200)
            found = physics._bullet.rayTestBatch([hits.origin] * 200, hits.origin + hits.rays)
            for row, (other, _, fraction, _, normal) in enumerate(found):
                if physics.names.get(other) != "khepera":
                    met.add(physics.names.get(other, "").partition("/")[0])
                    close = abs(hits.fractions[row] - fraction) < 0.002
                    facing = other < 0 or hits.normals[row] @ normal > 0.95
                    agreed.append(hits.ids[row] == other and close and facing)
    assert met == {"", "ground", "wall", "obstacle", "object", "worm"}
    assert np.mean(agreed) > 0.98  # the rest graze an edge, which PyBullet rounds


def test_a_laser_sees_things_come_and_go_at_once():
    laser = {"type": "laser", "rays": 2, "at": [0, 0, 0.03]}
    with simulate(cruiser(sensors={"laser": laser})) as simulation:
        read = simulation.world.bodies["khepera"].sensors["sensors/laser"].read
        for addition in (
            {"obstacles": [{"at": [1, 0], "size": [0.14, 0.2, 0.2]}]},
            {"objects": [{"at": [1, 0], "shape": "circle", "size": 0.14}]},
            {"agents": [cruiser("other", pose=[1, 0, 0])]},
        ):
            names = simulation.spawn(addition)
            assert read().ranges[0] == pytest.approx(0.93, abs=0.001)
            simulation.remove(names)
            assert read().ranges[0] == pytest.approx(2, abs=0.001)
