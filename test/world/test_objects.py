import math

import pytest
from commands import rows
from scenarios import advance, cruiser, simulate, write

from animarium import api
from animarium.core.errors import InputError
from animarium.runtime.saved_documents import load_document, save_document

PUCK = {"name": "puck", "shape": "circle", "size": 0.1, "mass": 0.05, "at": [0.3, 0]}


def test_an_object_at_rest_is_woken_by_a_push_and_recorded():
    result = api.run(
        write(cruiser(forward=0.1), objects=[PUCK | {"at": [0.5, 0]}], duration=6),
        transport="direct",
    )
    track = [(float(row["time"]), float(row["x"])) for row in rows(result.folder / "objects.csv")]
    assert track[0] == (0, 0.5) and track[1][0] > 3.5 and track[-1][1] > 0.65
    assert api.render(result.folder, frames=2).exists() and api.plot(result.folder)


def test_scattered_objects_follow_the_seed_and_keep_apart():
    def scattered():
        with simulate(cruiser(), objects=[{"count": 20}]) as simulation:
            return list(simulation.world.objects.placed().values())

    placed = scattered()
    assert placed == scattered() and len({at.prism for at in placed}) == 20
    assert min(math.dist(a[1:3], b[1:3]) for a in placed for b in placed if a is not b) > 0.25


def test_a_change_keeps_the_rest_and_a_saved_environment_brings_it_back():
    with simulate(cruiser(), objects=[PUCK]) as simulation:
        saved = save_document(simulation, "environment")
        assert simulation.spawn({"objects": [{"name": "puck", "mass": 2}]}) == ["object/puck"]
        prism, x, *_ = simulation.world.objects.placed()["object/puck"]
        assert (prism.mass, prism.size, x) == (2, 0.1, 0.3)
        simulation.remove("object/puck")
        advance(simulation, 0.1)
        load_document(simulation, saved)
        assert simulation.world.objects.prisms["object/puck"].mass == 0.05


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"at": [0.02, 0]}, "overlaps"),
        ({"at": [0.32, 0]}, "overlaps"),
        ({"at": [1.99, 0]}, "overlaps"),
        ({"shape": "star"}, "'circle', 'square' or 'triangle'"),
        ({"count": 400}, "no room"),
    ],
)
def test_a_refused_object_changes_nothing(entry, message):
    with simulate(cruiser(), objects=[PUCK]) as simulation:
        with pytest.raises(InputError, match=message):
            simulation.spawn({"objects": [{"at": [1, 1]}, entry], "items": [{"kind": "fruit"}]})
        assert (list(simulation.world.objects.prisms), len(simulation.world.items)) == (
            ["object/puck"],
            0,
        )


def test_objects_need_pybullet():
    with (
        pytest.raises(InputError, match="objects need physics: bullet"),
        simulate(cruiser(), objects=[PUCK], physics="planar"),
    ):
        pass
