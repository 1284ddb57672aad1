import json
import re
import signal
from pathlib import Path
from zipfile import ZipFile

import psutil
from browser import address_of, needs_chromium
from commands import animarium, has_rows, rows, summary
from playwright.sync_api import expect
from scenarios import agent, write

pytestmark = needs_chromium
MARKUP = "<img src=x onerror=alert(1)>{1+1}"


def happened(event, detail=None):
    return [
        r for r in rows("out/events.csv") if r["event"] == event and detail in (None, r["detail"])
    ]


def seconds_run():
    return float(rows("out/trajectory.csv")[-1]["time"])


def test_feeding_phi_saving_and_loading(start, visit):
    hungry = {"medium": {"needs": {"hunger": {"level": 0.8}, "thirst": {"level": 0}}}}
    animat = agent(
        "animat", {"type": "beca", "speed": 0.0}, pose=[-0.6, 0, 0], sensors=hungry, label=MARKUP
    )
    lab = start("lab", write(animat, physics="planar"), "--out=out")
    visitor = visit(address := address_of(lab))
    listening = [
        c.laddr.ip
        for c in psutil.Process(lab.process.pid).net_connections("tcp")
        if c.status == "LISTEN"
    ]
    assert set(listening) == {"127.0.0.1"}

    visitor.choose("A click", "places")
    visitor.click_origin()
    visitor.tab("Events")
    visitor.sees("food/0 was placed")
    visitor.press("Pause")
    visitor.sees("paused")
    visitor.tab("Files")
    saved = visitor.download("Save the simulation")
    visitor.tab("Inside")
    visitor.choose("Creature", "animat")
    visitor.sees("Drive/Perception Congruents")
    visitor.tab("Settings")
    visitor.sees("How much of a need reaches the choice of behaviour")
    assert visitor.field("Caption").input_value() == MARKUP
    visitor.enter("speed", 0.3)
    visitor.press("Run")
    lab.until(lambda: happened("ate", "food"))

    visitor.press("Reset")
    lab.until(lambda: happened("reset"))
    visitor.press("Pause")
    visitor.tab("Files")
    visitor.upload(saved)
    visitor.sees("Loaded")
    visitor.tab("Settings")
    visitor.enter("phi", 0)
    visitor.enter("speed", 0.3)
    visitor.enter("Caption", MARKUP + "!")
    lab.until(lambda: happened("set", f"label={MARKUP}!"))
    visitor.choose("Speed", "8")
    visitor.press("Run")
    loaded_at = float(happened("loaded")[0]["time"])
    lab.until(lambda: loaded_at + 15 < seconds_run())
    visitor.press("Pause")
    events = rows("out/events.csv")
    since = events[events.index(happened("loaded")[0]) :]
    assert "wander" in {row["detail"] for row in since} and "ate" not in {
        row["event"] for row in since
    }
    assert rows("out/items.csv")[-1]["x"], "the food that was saved is still there"
    visitor.tab("World")
    assert not visitor.page.locator("img[src=x]").count()

    visitor.tab("Files")
    Path("huge.json").write_text(" " * (16 * 2**20 + 1))
    Path("code.yaml").write_text(
        "agents: [{name: a, body: khepera, controller: {type: 'os:system'}}]"
    )
    Path("path.yaml").write_text(
        f"agents: [{{name: a, body: {Path(saved).absolute()}, controller: {{type: beca}}}}]"
    )
    Path("cut.json").write_text(Path(saved).read_text()[:-40] + '"}')
    for name, refusal in (
        ("huge.json", "larger than the limit of 16 MiB"),
        ("code.yaml", "neither registered nor in the scenario"),
        ("path.yaml", "a request cannot name a file"),
        ("cut.json", "cut.json: "),
    ):
        visitor.upload(name)
        visitor.sees(refusal)
    expect(visitor.text("successfully")).to_have_count(0)
    visitor.upload(visitor.download("Save the selected creature"))
    lab.until(lambda: happened("spawned", "animat_2"))
    visitor.press("Step")
    assert (
        json.loads(Path(visitor.download("Save the environment")).read_text())["saved"]
        == "environment"
    )
    assert "trajectory.csv" in ZipFile(visitor.download("Download CSV files")).namelist()
    assert "run.png" in ZipFile(visitor.download("Download plots")).namelist()
    assert all(url.startswith((address, "blob:", "data:")) for url in visitor.requests)

    lab.children()
    lab.process.send_signal(signal.SIGINT)
    lab.finish()
    assert summary("out")["ended"] == "interrupted"
    assert "animarium lab --resume out" in start("lab", "--out=out").finish(2)


def test_a_prey_is_conditioned_in_a_world_that_the_lab_attached_to(start, visit):
    world = start("run", "beca", "--paused", "--duration=1e5", "--out=out")
    world.until(lambda: has_rows("out/trajectory.csv", 0))
    lab = start("lab")
    visitor = visit(address_of(lab))
    visitor.choose("Experiment", "5. A prey meets a predator")
    visitor.sees("A coupling from red to safety grows")
    visitor.choose("Speed", "4")
    visitor.tab("Inside")
    visitor.sees("motivation/red>safety")
    visitor.sees("20.0 s, paused")
    visitor.tab("World")
    visitor.choose("Experiment", "7. That prey meets red alone")
    visitor.sees(re.compile(r"^6\.0 s, paused"))
    world.until(lambda: happened("behaviour")[-1] != happened("behaviour", "runaway")[0])
    events = rows("out/events.csv")
    arrived = max(index for index, row in enumerate(events) if row["event"] == "loaded")
    assert "runaway" in {row["detail"] for row in events[arrived:]}

    visitor.press("Reset")
    world.until(lambda: happened("reset") and len(happened("spawned", "prey")) == 3)
    visitor.press("Run")
    world.until(lambda: 0 < seconds_run() < 6)
    lab.process.send_signal(signal.SIGSTOP)  # worse than any slow browser
    world.until(lambda: seconds_run() > 10)
    lab.process.send_signal(signal.SIGCONT)
    visitor.page.close()
    visit(address_of(lab)).sees("7. That prey")
    assert "is attached" in lab.output


def test_a_recording_is_replayed_by_a_slider(start, visit):
    animarium("run", "beca", "--duration=10", "--record", "--out=out")
    visitor = visit(address_of(start("lab", "out")))
    visitor.tab("Events")
    expect(visitor.page.get_by_text("of food")).to_have_count(0)
    visitor.enter("Seconds", 10)
    visitor.sees(re.compile(r"animat ate 0\.\d\d of food"))
    visitor.page.get_by_label("Play").check()
    visitor.sees(re.compile(r"^[0-6]\.\d s$"))
    visitor.tab("Inside")
    visitor.choose("Creature", "animat")
    visitor.sees("Drive/Perception Congruents")


def test_two_people_share_a_world_and_each_has_a_panel_by_keys_or_by_touch(start, visit):
    still = {"type": "beca", "speed": 0.0, "turn_rate": 0.0}
    animats = agent("middle", still, pose=[0, 0, 0]), agent("other", still, pose=[1, 1, 0])
    lab = start("lab", write(*animats, physics="planar"), "--transport=direct", "--out=out")
    typist, tapper = visit(address_of(lab)), visit(address_of(lab), touch=True)
    typist.choose("A click", "removes")
    typist.tab("Inside")
    typist.choose("Creature", "other")
    tapper.page.touchscreen.tap(*tapper.origin)
    tapper.tab("Inside")
    expect(tapper.field("Creature")).to_have_value("middle")
    assert tapper.page.get_by_role("button", name="Run").bounding_box()["height"] >= 44

    typist.tab("Settings")
    for text, refusal in (("500", "500 should be at least 0 and at most"), ("x", "not a number")):
        typist.type("speed", text)
        typist.page.keyboard.press("Enter")
        typist.sees(refusal)
        expect(typist.field("speed")).to_have_value("0")
    expect(tapper.text("That did not work")).to_have_count(0)
    typist.type("Hunger", "0,9")
    typist.field("x").click()  # which leaves the box
    lab.until(lambda: happened("set"))
    assert [(r["agent"], r["detail"]) for r in happened("set")] == [
        ("other", "levels.need/hunger=0.9")
    ]
    assert not happened("removed")

    typist.press("Pause")  # so that the creature stays without senses after its move
    typist.sees("paused")
    box = typist.field("y").get_attribute("id")
    typist.enter("x", 0.05)
    typist.sees("x 0.05 m and y 1.00 m")
    assert box and typist.field("y").get_attribute("id") == box, "a move leaves the boxes alone"
    typist.enter("y", 0)
    typist.sees(re.compile("^its body overlaps a wall"))
    typist.choose("Kind", "predator")
    expect(typist.field("Colour")).to_have_value("red")


def test_a_chosen_cell_is_live_until_a_reset(start, visit):
    small = "--set=world.size=[4,4]", "--set=world.cells.founders.tetrahedra.count=10"
    visitor = visit(address_of(start("lab", "cells", *small, "--transport=direct", "--out=out")))
    visitor.press("Reset")
    visitor.press("Pause")
    visitor.sees("paused")
    visitor.tab("Inside")
    visitor.click_origin()
    first = visitor.text("in its body").text_content()
    visitor.press("Step")
    expect(visitor.text("in its body")).not_to_have_text(first)
    visitor.press("Reset")
    visitor.sees("Click a creature, or a cell.")
