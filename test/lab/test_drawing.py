"""What the lab draws and reads, without a browser."""

import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from animarium import api
from animarium.core.errors import InputError
from animarium.lab.page import diagrams, markup
from animarium.lab.page.boxes import read_number
from animarium.lab.view import batches, labels, picking
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.session import Session
from animarium.viz.solids import figures, ground
from animarium.viz.solids.camera import overview
from animarium.viz.world_scene import WorldScene


def scene_of(simulation):
    return WorldScene(Session(simulation, math.inf, math.inf, Interrupts())).without_cells()


@pytest.mark.parametrize(
    ("typed", "value"),
    [(" 0.9 ", 0.9), ("0,9", 0.9), ("0,125", 0.125), ("\u22121", -1), ("1e-2", 0.01)],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert read_number("x", typed) == value


@pytest.mark.parametrize("typed", ["", "fast", "nan", "inf", "1,000", "1.2.3", "11"])
def test_other_text_is_refused_by_the_name_of_its_box(typed):
    with pytest.raises(InputError, match=r"^speed: "):
        read_number("speed", typed, 0, 10)


def test_a_field_of_sight_ends_at_an_obstacle():
    wall = [{"at": [0.55, 0], "size": [0.1, 3, 0.2]}]
    changes = {"agents.animat.pose": [0, 0, 0], "world.obstacles": wall, "world.items": []}
    with api.simulate("beca", overrides=changes | {"world.physics": "planar"}) as simulation:
        scene = scene_of(simulation)
    *_, wedges = figures.creature(scene, "animat", scene.posture("animat"), True, 0)
    tips = wedges.place + wedges.rotation[:, :, 0] * wedges.half_extents[:, :1]
    assert tips[:, 0].max() == pytest.approx(0.5, abs=0.002) and abs(tips[:, 1]).max() > 0.8


def test_a_creature_is_picked_and_trailed_at_its_height_and_the_arena_fits_any_window():
    with api.simulate("worm_stairs") as simulation:
        scene = scene_of(simulation)
    top = max(scene.layout.obstacles.values(), key=lambda box: box.centre[2])
    x, y, height = *top.centre[:2], top.centre[2] + top.size[2] / 2
    scene.frame.agents["worm"].pose[:3] = x, y, 1 + height
    assert ground.height_under(scene.layout, x, y, 1 + height) == pytest.approx(height)
    assert picking.creature_at(scene, picking.Ray((x, y - 3, 1 + height), (0, 1, 0))) == "worm"
    assert picking.creature_at(scene, picking.Ray((x, y - 3, 0.05), (0, 1, 0))) is None
    for aspect in (0.4, 1.3, 3):
        corners = ground.bounds(scene.layout).reshape(-1, 3)
        assert (abs(overview(scene.layout, aspect).project(corners)[:, :2]) < (aspect, 1)).all()


def test_the_labels_of_a_crowd_do_not_overlap():
    with api.simulate("flock") as simulation:
        scene = scene_of(simulation)
    camera, agents = overview(scene.layout, 1.3), scene.agents()
    wanted = [labels.Label(name, "wander", tuple(own.pose[:3])) for name, own in agents.items()]
    shown = dict(labels.kept_apart(wanted, camera))
    seen = camera.project(np.array([label.place for label in wanted]))
    assert len(agents) > 12 and len(shown) > 8 and shown[0].endswith(": wander")
    for a, b in combinations(shown, 2):
        across, up, _ = abs(seen[a] - seen[b])
        assert up >= labels.LINE or across >= labels.LETTER * len(shown[a] + shown[b]) / 2


def test_quaternions_agree_with_scipy():
    turns = Rotation.concatenate([Rotation.random(50, 1), Rotation.from_rotvec(np.pi * np.eye(3))])
    ours = batches._quaternions(turns.as_matrix().reshape(-1, 9))
    assert (Rotation.from_quat(np.roll(ours, -1, axis=1)) * turns.inv()).magnitude().max() < 1e-5


@given(st.dictionaries(st.text().map("<b>{}".format), st.floats(), max_size=8))
def test_names_stay_text_and_rows_stay_put(values):
    drawn = markup.view(values, "<b>")
    assert "<b>" not in drawn + diagrams.network(values, {f"{a}>{a}": 1.0 for a in values})
    assert drawn.count("<tr>") == markup.view(dict.fromkeys(values, 0.0)).count("<tr>")
