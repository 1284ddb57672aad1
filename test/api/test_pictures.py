from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from scenarios import agent, cruiser, write

from animarium import api
from animarium.viz.plots.figures import confidence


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
    close_up = frames[0].crop((600, 180, 660, 240))
    assert share_of(close_up, lambda red, _, blue: blue > red + 50) > 0.03, "the blue robot"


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
