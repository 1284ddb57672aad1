import math

import numpy as np
import pytest
from scenarios import advance, agent, simulate

from animarium.core.errors import InputError


def creature(name="ruby", pose=(0, 0, 0), nose=None, drives=None, **controller):
    sensors = {"nose": nose or {}, "drives": drives or {}}
    return agent(name, {"type": "smell"} | controller, pose=pose, sensors=sensors)


def food(x, y, magnitude=1):
    return {"kind": "food", "at": [x, y], "magnitude": magnitude}


@pytest.mark.parametrize(("distance", "moves"), [(2.49, True), (2.51, False)])
def test_it_smells_within_both_ranges_and_is_otherwise_still(distance, moves):
    with simulate(creature(), physics="planar", size=[8, 8], items=[food(0, -distance)]) as sim:
        advance(sim, 2)
        assert (sim.results()["ruby"]["distance"] > 0) == moves


def test_eating_drains_the_food_and_trains_the_network():
    hungry = creature(drives={"energy": 0.2, "upkeep": 0}, predictor="backprop", pretraining=500)
    with simulate(hungry, physics="planar", items=[food(0.8, 0.5, 0.3)]) as simulation:
        simulation.step()
        weights = simulation.stage("ruby").weights
        at_birth = weights.copy()
        advance(simulation, 3)
        assert (weights == at_birth).all()
        advance(simulation, 10)
        results = simulation.results()["ruby"]
        assert (results["eaten"], results["drives"]["energy"]) == pytest.approx((0.3, 0.5))
        assert (len(simulation.world.items), results["ate"]) == (0, {"food": 1})
        assert (weights != at_birth).any()


def test_it_turns_two_degrees_a_tick_away_from_what_it_fears():
    other = creature("other", (0, 1, 0), drives={"species": "sapphire"}, speed=0)
    with simulate(creature(), other, physics="planar") as simulation:
        advance(simulation, 1)
        body = simulation.world.bodies["ruby"]
        yaw = body.pose[2]
        advance(simulation, 1)
        assert (math.degrees(body.pose[2] - yaw), body.behaviour) == (
            pytest.approx(-20),
            "avoid_fear",
        )


@pytest.mark.parametrize("boundary", ["walls", "wrap"])
def test_the_spatial_index_agrees_with_measuring_every_pair(boundary):
    crowd = agent("ruby", "smell", count=40, sensors={"nose": {"capacity": 64}})
    items = [{"kind": "food", "count": 20}]
    with simulate(
        crowd, physics="planar", size=[16, 16], boundary=boundary, items=items
    ) as simulation:
        world = simulation.world
        sources = [(*b.pose[:2], 7) for b in world.bodies.values()] + [
            (i.x, i.y, 2.5) for _, i in world.items
        ]
        for body in world.bodies.values():
            offsets = np.array(sources)[:, :2] - body.pose[:2]
            offsets -= 16 * np.rint(offsets / 16) * (boundary == "wrap")
            expected = sorted(
                d for d, s in zip(np.hypot(*offsets.T), sources, strict=True) if 0 < d <= s[2]
            )
            smelt = np.reshape(world.sense(body)["sensors/nose"].values, (64, 6))[:, 0]
            assert sorted(smelt[np.isfinite(smelt)]) == pytest.approx(expected)


def test_an_unknown_species_is_refused():
    with (
        pytest.raises(InputError, match="unknown species 'rubby'"),
        simulate(creature(drives={"species": "rubby"})),
    ):
        pass


@pytest.mark.parametrize(("neighbour", "behaviour"), [(False, "avoid_caution"), (True, "still")])
def test_caution_turns_it_from_a_wall_but_not_from_a_creature(neighbour, behaviour):
    wary = creature(pose=(0 if neighbour else 1.7, 0, 0), caution=1, grouping=0, spacing=0)
    wary["sensors"]["proximity"] = {"type": "proximity", "range": 0.35}
    other = creature("other", (0.3 if neighbour else -1.5, 0, 0), speed=0)
    with simulate(wary, other, physics="planar") as simulation:
        simulation.step()
        assert simulation.signals("ruby")["sensors/proximity"].ranges[0] < 0.31
        assert simulation.world.bodies["ruby"].behaviour == behaviour


@pytest.mark.parametrize(("within", "bearing"), [(1e4, 0), (0.5, math.pi)])
def test_only_near_creatures_crowd_it(within, bearing):
    crowded = creature(
        drives={"personal_space": 1},
        grouping=0,
        speed=0,
        turn_rate=0,
        veer_degrees=0,
        crowded_within=within,
    )
    places = [(-0.4, 0), (0.8, 0), (0.8, 0.2), (0.8, -0.2)]
    others = [creature(f"other{n}", (*at, 0), speed=0) for n, at in enumerate(places)]
    with simulate(crowded, *others, physics="planar") as simulation:
        simulation.step(0.5)
        assert abs(simulation.view("ruby", "target")["bearing"]) == pytest.approx(bearing, abs=0.01)
