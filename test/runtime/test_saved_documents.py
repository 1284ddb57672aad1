import json

import pytest
from scenarios import advance, agent, simulate

from animarium.core.errors import InputError
from animarium.runtime.saved_documents import load_document, save_document

BOX = {"at": [1, 1], "size": [0.4, 0.4, 0.2]}


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes)


def weights(simulation, name):
    return simulation.stage(name).save()["weights"].tolist()


def test_any_creature_can_be_carried_to_another_world_with_what_it_has_learnt():
    with simulate(agent(), items=[{"kind": "fruit", "count": 15}]) as simulation:
        simulation.step()
        at_birth = weights(simulation, "khepera")
        advance(simulation, 5)
        saved, learnt = (
            save_document(simulation, {"agent": "khepera"}),
            weights(simulation, "khepera"),
        )
        energy = simulation.results()["khepera"]["energy"]
    with simulate(agent(pose=[-1.5, -1.5, 0]), physics="planar") as simulation:
        with pytest.raises(InputError, match="'khepera' is in the world"):
            load_document(simulation, saved)
        with pytest.raises(InputError, match="overlaps"):
            load_document(simulation, edited(saved, name="veteran", pose=[2, 2, 0]))
        load_document(simulation, edited(saved, name="veteran", pose=[1, 0, 0]))
        assert weights(simulation, "veteran") == learnt != at_birth
        assert simulation.results()["veteran"]["energy"] == energy < 50_000
        advance(simulation, 1)
        assert simulation.results()["veteran"]["lifespan"] == 1


def test_an_environment_is_loaded_around_the_agents():
    kinds, items = {"fig": {}}, [{"kind": "fig", "count": 3}, {"kind": "water", "magnitude": 7}]
    with simulate(size=[6, 6], kinds=kinds, items=items, obstacles=[BOX]) as simulation:
        saved, laid_out = save_document(simulation, "environment"), list(simulation.world.items)
    with (
        simulate(agent(pose=[1, 1, 0])) as simulation,
        pytest.raises(InputError, match="would stand"),
    ):
        load_document(simulation, saved)
    with simulate(agent(), physics="planar", items=[{"kind": "fruit"}]) as simulation:
        advance(simulation, 1)
        pose = simulation.world.bodies["khepera"].pose.tolist()
        load_document(simulation, saved)
        world = simulation.world
        assert (list(world.items), world.items.magnitude[3]) == (laid_out, 7)
        assert (world.settings.size, list(world.obstacles)) == ((6, 6), ["obstacle/0"])
        assert (world.bodies["khepera"].pose.tolist(), world.time) == (pose, 1)
        advance(simulation, 1)


@pytest.mark.parametrize("kind", ["simulation", "environment", "agent"])
def test_a_document_of_the_wrong_kind_is_refused(kind):
    with simulate(agent(), physics="planar") as simulation:
        saved = save_document(simulation, "simulation" if kind == "environment" else "environment")
        with pytest.raises(InputError, match="damaged"):
            load_document(simulation, edited(saved, saved=kind))
        with pytest.raises(InputError, match="did you mean 'khepera'"):
            save_document(simulation, {"agent": "kephera"})
        advance(simulation, 1)
