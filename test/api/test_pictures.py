import warnings
from itertools import product
from pathlib import Path

import av
import numpy as np
import pytest
from commands import animarium, rows
from PIL import Image, ImageSequence
from scenarios import agent, cruiser, write

from animarium import api
from animarium.core.storage import table_text
from animarium.scenario.cameras import CAMERAS
from animarium.viz.films import picture
from animarium.viz.plots.figures import confidence
from animarium.viz.plots.fonts import _family_with
from animarium.viz.plots.network import ring, synapse_curve
from animarium.viz.recorded import RecordedRun, read_rows
from animarium.viz.scene import Frame, Layout, Scene
from animarium.viz.solids.camera import Camera, viewpoint
from animarium.world.visuals import ItemLook

RECORDING = {"agents.khepera.record": ["activity", "weights"]}


def share_of(picture, test):
    red, green, blue = np.asarray(picture.convert("RGB"), int).transpose(2, 0, 1)
    return test(red, green, blue).mean()


def is_fruit(red, green, blue):
    return (green > red + 60) & (green > blue + 60)


def test_plot_and_render_show_the_run():
    api.run("forager", out="out", duration=10, transport="direct")
    (figure,) = api.plot("out")
    assert share_of(Image.open(figure), is_fruit) > 1e-4
    frames = [
        f.convert("RGB") for f in ImageSequence.Iterator(Image.open(api.render("out", frames=4)))
    ]
    assert len({frame.tobytes() for frame in frames}) == 4
    assert all(share_of(frame, is_fruit) > 1e-4 for frame in frames)


def test_a_film_has_the_size_span_and_speed_that_are_asked_for():
    api.run("forager", out="out", duration=4, transport="direct", overrides=RECORDING)
    flags = "--size=320X180", "--start=1", "--end=3", "--speed=2", "--inside=Khepera"
    animarium("render", "out", "--out=film.MP4", "--camera=follow:khepera", *flags)
    with av.open("film.MP4") as film:
        frames = [frame.to_image() for frame in film.decode()]
    assert [frame.size for frame in frames] == [(320, 180)] * 26
    assert (
        share_of(frames[0].crop((100, 80, 130, 110)), lambda red, _, blue: blue > red + 50) > 0.03
    )
    views = {
        name: api.render("out", out=f"{name}.png", camera=name, size=(96, 64)) for name in CAMERAS
    }
    assert len({path.read_bytes() for path in views.values()}) == len(CAMERAS)
    for wrong, refusal in (
        ({"out": "film.avi"}, "unknown ending"),
        ({"camera": "follow:nobody"}, "unknown agent"),
        ({"start": 9}, "from 0 to 4 s"),
        ({"out": "film.mp4", "size": (101, 100)}, "even"),
        ({"speed": 1e-9}, "limit"),
    ):
        with pytest.raises(api.InputError, match=refusal):
            api.render("out", **wrong)


def test_a_ball_casts_its_shadow_away_from_the_sun():
    looks = {"ball": ItemLook((0.2, 0.7, 0.2), 0.2, False)}
    layout = Layout(label="", size=(4, 4), kinds=looks, urdfs=[], agents={})
    camera = Camera.at((0, 0, 0), 3 * viewpoint(89.99), 1)
    bare, lit = (
        np.asarray(picture.draw(Scene(layout, Frame(0, 0, {}, items, {})), camera, (128, 128)), int)
        for items in ({}, {"ball/0": (0, 0, 1)})
    )
    ball = is_fruit(*lit.transpose(2, 0, 1))
    radius = 64 * np.tan(np.arcsin(0.2 / 2.8)) / np.tan(0.3)
    assert ball.sum() == pytest.approx(np.pi * radius**2, rel=0.1)
    rows_down, columns = np.nonzero((lit[..., 0] < bare[..., 0] - 50) & (np.ptp(lit, axis=2) < 20))
    way = np.array([columns.mean() - 64, 64 - rows_down.mean()])
    assert way @ picture.SUN[:2] < -0.95 * np.linalg.norm(way) * np.linalg.norm(picture.SUN[:2])


def test_a_folder_keeps_whole_poses_and_joint_angles_even_with_no_trace():
    changes = {"agents.crawler.trace": False}
    api.run("crawler", out="out", duration=2, transport="direct", overrides=changes)
    with api.simulate("crawler", duration=2) as simulation:
        simulation.step(2)
        physics = simulation.world.physics
        true = np.concatenate([*physics.placement("crawler"), physics.joints("crawler").position])
    state = RecordedRun(Path("out")).scene_at(2).frame.agents["crawler"]
    assert [*state.pose, *state.joints] == pytest.approx(true, abs=1e-4)
    assert abs(true[3:5]).max() > 0.005


@pytest.mark.parametrize("transport", ["direct", pytest.param("processes", marks=pytest.mark.ros)])
def test_chosen_views_are_recorded_and_drawn_with_their_text_as_text(transport):
    changes = RECORDING | {"label": "=1+1 crème", "world.physics": "planar"}
    api.run("forager", out="out", duration=1, transport=transport, overrides=changes)
    with api.simulate("forager", overrides=changes) as simulation:
        simulation.step(1)
        last = simulation.view("khepera", "activity").columns()
    table = rows("out/views/khepera/activity.csv")
    assert {name: float(table[-1][name]) for name in last} == pytest.approx(last, rel=1e-5)
    run, views = api.plot("out", format="SVG")
    assert ">=1+1 crème<" in run.read_text() and ">weights<" in views.read_text()
    first = [path.read_bytes() for path in api.plot("out", format="pdf")]
    assert b"/FontFile2" in first[0] and first == [
        p.read_bytes() for p in api.plot("out", format="pdf")
    ]
    with pytest.raises(api.InputError, match="unknown view 'drives'"):
        api.simulate("forager", overrides={"agents.khepera.record": ["drives"]})


def test_letters_that_no_font_has_give_one_clear_warning():
    api.run("beca", out="out", duration=0.2, transport="direct", overrides={"label": "\U00016a40"})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        api.plot("out")
    assert all("no installed font" in str(warning.message) for warning in caught)
    assert len(caught) == (_family_with("\U00016a40") is None)


def test_a_guarded_cell_is_read_as_it_was_given():
    Path("table.csv").write_text(table_text([{"a": "=x", "b": "'y", "c": "-1", "d": "-z"}]))
    assert read_rows(Path("table.csv")) == [{"a": "=x", "b": "'y", "c": "-1", "d": "-z"}]


@pytest.mark.parametrize(("senses", "inner"), [(7, 0), (7, 9), (4, 40)])
def test_no_synapse_is_drawn_through_a_neuron_that_it_does_not_join(senses, inner):
    places, t = ring(senses, inner), np.linspace(0, 1, 60)[:, None]
    blend = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    radius = min(16, 330 / len(places)) / 330
    for a, b in product(range(len(places)), repeat=2):
        points = blend @ synapse_curve(places[a], places[b])
        others = np.delete(places, [a, b], axis=0)
        assert np.linalg.norm(points[:, None] - others, axis=2).min() > radius


def test_several_agents_with_awkward_labels_and_no_trace():
    box = [{"at": [1, 1], "size": [0.3, 0.3, 0.1]}]
    agents = agent(label=r"$\oops{ <b>"), agent("second"), cruiser("quiet", 0.7, trace=False)
    scenario = write(*agents, physics="planar", boundary="wrap", obstacles=box)
    api.run(scenario, out="out", transport="direct")
    assert api.plot("out") == [Path("out/run.png"), Path("out/signals/second.png")]
    assert Image.open(api.render("out", frames=2)).n_frames == 2


def test_a_folder_that_is_no_run_is_refused():
    with pytest.raises(api.InputError, match=r"holds no summary\.json"):
        api.plot(".")
    api.run("forager", out="out", duration=1, transport="direct")
    Path("out/trajectory.csv").write_text("time,agent\nsoon,khepera\n")
    with pytest.raises(api.InputError, match=r"trajectory\.csv: damaged"):
        api.render("out")


def test_the_confidence_interval_is_students():
    assert confidence([1, 2, 3, 4, 5]) == pytest.approx((3, 2.776 * 2.5**0.5 / 5**0.5), abs=1e-3)
