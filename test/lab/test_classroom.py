import csv
import json
import re
import signal
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
import viser
from browser import address_of, needs_chromium
from commands import rows
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from animarium.lab.serving import gate
from animarium.lab.serving.address import Address
from animarium.lab.serving.shared import shared_site

PROTOCOL = f"viser-v{viser.__version__}"
ADA, FORMULA = "Åda <img src=x onerror=alert(1)>", "=1+1"


class Person:
    """A browser without scripts, which keeps its cookies."""

    def __init__(self):
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def open(self, address, headers=(), **form):
        data = urlencode(form).encode() if form else None
        try:
            answer = self._opener.open(Request(address, data, dict(headers)))
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode("utf-8-sig")


def opened(lab):
    """The students' address, their code, and the teacher's address."""
    lab.until(lambda: "Ctrl-C" in lab.output)
    students, teacher = re.findall(r"http://\S+", lab.output)
    return students, re.search(r"code (\w+)", lab.output)[1], teacher


@needs_chromium
def test_a_class_conditions_its_prey_through_a_reload_and_a_restart(start, visit):
    lab = start("lab", "beca", "--classroom", "--out=class", "--port=18080")
    address, code, teachers = opened(lab)
    ada, other = (visit(f"{address}/?code={code}", name=name) for name in (ADA, FORMULA))
    teacher = ada.page.context.browser.new_page()
    teacher.goto(teachers)
    expect(teacher.get_by_role("row").filter(has_text=ADA)).to_contain_text("here")

    def send_all(experiment):
        teacher.get_by_label("Scenario").select_option(experiment)
        teacher.get_by_role("button", name="Send all there").click()
        for student in (ada, other):
            student.sees(experiment)
            student.sees(re.compile(r"^0\.0 s, paused"))

    send_all("5. A prey meets a predator")
    other.tab("Settings")
    for forgetful in ("kappa", "rho"):
        other.enter(forgetful, 1)
    for student in (ada, other):
        student.choose("Speed", "8")
        student.press("Run")
    ada.sees("20.0 s, paused")
    ada.page.reload()
    for student in (ada, other):
        student.sees("20.0 s, paused")

    lab.process.send_signal(signal.SIGINT)
    lab.finish()
    lab = start("lab", "--resume=class", f"--port={address.rpartition(':')[2]}")
    assert opened(lab) == (address, code, teachers)
    ada.sees("20.0 s, paused")  # her page connects again by itself
    teacher.reload()
    send_all("7. That prey meets red alone")
    teacher.get_by_role("button", name="Run all").click()
    for student in (ada, other):
        student.sees(re.compile(r"^6\.0 s, paused"))
        student.tab("Events")
        student.sees("prey was placed")
    ada.sees("prey: runaway")
    expect(other.text("runaway")).to_have_count(0)
    other.page.close()

    with teacher.expect_download() as download:
        teacher.get_by_text("Download the results").click()
    with Path(download.value.path()).open(encoding="utf-8-sig") as file:
        table = [r for r in csv.DictReader(file) if r["agent"] == "prey"]
    mine = [
        (r["student"], r["scenario"][0], r["seconds"]) for r in table if r["student"] != "Teacher"
    ]
    assert mine == [
        (name, *run) for name in (ADA, f"'{FORMULA}") for run in (("5", "20.0"), ("7", "6.0"))
    ]
    assert table[-2]["changes"] == "prey.controller.kappa=1.0; prey.controller.rho=1.0"
    assert not teacher.locator("img").count()
    teacher.goto(f"{address}/teacher/worlds/1")
    expect(teacher.get_by_text(re.compile(r"^6\.0 s, paused"))).to_be_visible()


def test_only_those_with_a_code_get_in_and_one_worlds_end_disturbs_no_other(start):
    lab = start("lab", "--classroom", "--set=world.physics=planar", "--out=class", "--port=18180")
    address, code, teachers = opened(lab)
    first, second, teacher = Person(), Person(), Person()
    assert "not the code" in first.open(address, code="AAAAAA", name="Ada")[1]
    assert first.open(address, {"Origin": "http://example.org"}, code=code, name="Ada")[0] == 403
    assert first.open(address, {"Host": "example.org"})[0] == 403
    assert (
        "releasePointerCapture"
        in first.open(address, code=f" {code[:3].lower()}-{code[3:]}", name="Ada")[1]
    )
    for name, refusal in ((" ADA", "joined already"), ("", "Type a name"), ("a\0", "Type a name")):
        assert refusal in second.open(address, code=code, name=name)[1]
    for private in ("", "/who", "/results.csv", "/worlds/1"):
        assert first.open(f"{address}/teacher{private}")[0] == 403
    assert first.open(f"{address}/teacher", paused="yes")[0] == 403

    assert "Ada" in teacher.open(teachers)[1]
    assert "unknown scenario" in teacher.open(teachers, choice="../x")[1]
    assert teacher.open(teachers, choice="predator_prey")[0] == 200
    assert "releasePointerCapture" in second.open(address, code=code, name="Late")[1]
    teacher.open(teachers, paused="no")
    lab.until(
        lambda: (
            "predator_0" in teacher.open(f"{address}/teacher/results.csv")[1].partition("Late")[2]
        )
    )

    worlds = [p for p in psutil.Process(lab.process.pid).children(True) if p.net_connections("tcp")]
    assert len(worlds) == 3
    inner = worlds[0].net_connections("tcp")[0].laddr
    socket = connect(f"ws://{inner.ip}:{inner.port}", subprotocols=[PROTOCOL], proxy=None)
    with socket, pytest.raises(ConnectionClosed):
        socket.recv(10)
    for world in sorted(worlds, key=lambda process: process.pid)[1:2]:
        world.kill()
    lab.until(lambda: sum(world.is_running() for world in worlds) == 2)
    assert "releasePointerCapture" in first.open(address)[1]
    lab.process.terminate()
    lab.finish()
    assert float(rows("class/worlds/2/trajectory.csv")[-1]["time"]) > 0
    for number in range(3):
        assert json.loads(Path(f"class/worlds/{number}/lab.json").read_text())["obeyed"]


def test_a_class_refuses_what_is_over_its_limits(start):
    crowd = "--set=agents.animat.count=101", "--set=agents.animat.pose=random"
    assert "limit of 100" in start("lab", "--classroom", *crowd, "--out=class").finish(2)
    assert "uses no ROS" in start("lab", "--classroom", "--record").finish(2)


def test_a_shared_lab_refuses_other_origins(start):
    address = address_of(start("lab", "--transport=direct", "--out=out", "--port=18280"))
    with pytest.raises(InvalidStatus, match="403"):
        connect(address.replace("http", "ws"), origin="http://127.0.0.1:1", proxy=None)
    with connect(
        address.replace("http", "ws"), origin=address, subprotocols=[PROTOCOL], proxy=None
    ) as socket:
        assert socket.recv(30)


def test_off_loopback_a_code_is_needed_and_guessing_is_slow():
    assert [gate.is_loopback(host) for host in ("127.0.0.1", "::1", "0.0.0.0", "10.0.0.5")] == [
        True, True, False, False,
    ]  # fmt: skip
    listener = gate.listen("127.0.0.1", 18380)
    (address,), guest, guesser = gate.addresses(listener), Person(), Person()
    with gate.serving(shared_site("0.0.0.0", "ABCDEF", lambda: Address(0, "")), listener):
        assert guest.open(address)[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            connect(address.replace("http", "ws"), proxy=None)
        assert guest.open(f"{address}/?code=abcdef")[0] == guest.open(address)[0] == 200
        for _ in range(gate.TRIES_PER_MINUTE):
            assert "not the code" in guesser.open(f"{address}/?code=AAAAAA")[1]
        assert "too many" in guesser.open(f"{address}/?code=ABCDEF")[1]
