import numpy as np
import pytest
from scenarios import cruiser, simulate

from animarium.core.errors import InputError
from animarium.runtime.saved_documents import load_document, save_document
from animarium.scenario.world import WorldSettings
from animarium.world.terrain import shape_terrain

HILLS = {"kind": "hills", "at": [1, 0.2], "size": [1.6, 1], "relief": [0.1, 0.15]}
STAIRS = {"kind": "stairs", "at": [0, 0], "size": [2, 1], "rise": [0.05, 0.1]}


def shaped(seed, *terrain):
    return shape_terrain(WorldSettings.model_validate({"terrain": terrain}).terrain, seed)


@pytest.mark.parametrize("seed", range(5))
def test_heights_are_drawn_from_the_seed_within_their_ranges(seed):
    steps, (hills,) = shaped(seed, STAIRS, HILLS)
    assert steps == shaped(seed, STAIRS)[0] != shaped(seed + 1, STAIRS)[0]
    rises = np.diff([0, *(box.at[2] + box.size[2] for box in steps)])
    assert len(set(rises)) == 5 and ((rises >= 0.05) & (rises <= 0.1)).all()
    assert 0.1 <= np.ptp(hills.heights[:, hills.heights.shape[1] // 2]) <= 0.15


def test_pybullet_has_the_hills_where_they_are_drawn_also_after_a_load():
    with simulate(cruiser(), terrain=[HILLS]) as simulation:
        load_document(simulation, save_document(simulation, None))
        (field,) = simulation.world.heightfields
        for x, y, z in field.triangles().mean(axis=1)[::37]:
            (hit,) = simulation.world.bullet._bullet.rayTest((x, y, 1), (x, y, -1))
            assert hit[3][2] == pytest.approx(z, abs=0.003)


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({"terrain": [STAIRS | {"rise": [0.2, 0.1]}]}, "terrain.0.rise: .* is written"),
        ({"terrain": [STAIRS | {"kind": "stair"}]}, "did you mean 'stairs'"),
        ({"terrain": [STAIRS | {"size": [0.5, 1]}]}, "no room for the last step"),
        ({"terrain": [HILLS], "physics": "planar"}, "hills need physics: bullet"),
        ({"terrain": [HILLS | {"at": [0, 0]}]}, "overlaps .* hills"),
    ],
)
def test_bad_terrain_is_explained(world, message):
    with pytest.raises(InputError, match=message), simulate(cruiser(), **world):
        pass
