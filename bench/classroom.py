"""A class of 30, each with a world of `beca` and a client that reads all that a browser would.

Browsers would draw on the students' own machines, so here only their sockets are played.
"""

import asyncio
import csv
import io
import re
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path

import msgspec
import psutil
import viser
from aiohttp import ClientSession, ClientWebSocketResponse, CookieJar
from measures import Measure, running

STUDENTS, SETTLING, SECONDS = 30, 8, 40
CAMERA = {
    "type": "ViewerCameraMessage",
    "wxyz": (1.0, 0.0, 0.0, 0.0),
    "position": (0.0, -6.0, 6.0),
    "look_at": (0.0, 0.0, 0.0),
    "up_direction": (0.0, 0.0, 1.0),
    "fov": 0.6,
    "near": 0.01,
    "far": 1000.0,
    "image_height": 768,
    "image_width": 980,
}


async def _read(socket: ClientWebSocketResponse, counts: list[int], student: int) -> None:
    async for _ in socket:
        counts[student] += 1


async def _lesson(lab: psutil.Process, address: str, code: str, teachers: str) -> list[Measure]:
    async with AsyncExitStack() as stack:
        teacher, *students = [
            await stack.enter_async_context(ClientSession(cookie_jar=CookieJar(unsafe=True)))
            for _ in range(1 + STUDENTS)
        ]
        counts, readers = [0] * STUDENTS, []
        await (await teacher.get(teachers)).read()
        # An experiment selects its creature, so every page also looks inside one.
        await (await teacher.post(teachers, data={"choice": "1. Motivated"})).read()
        for number, student in enumerate(students):
            await (await student.post(address, data={"code": code, "name": f"s{number}"})).read()
            socket = await student.ws_connect(address, protocols=[f"viser-v{viser.__version__}"])
            await socket.send_bytes(msgspec.msgpack.encode(CAMERA))
            readers.append(asyncio.create_task(_read(socket, counts, number)))
        await (await teacher.post(teachers, data={"choice": "beca"})).read()
        await (await teacher.post(teachers, data={"paused": "no"})).read()

        async def clocks() -> tuple[float, dict[str, float], list[int]]:
            began = time.monotonic()
            table = await (await teacher.get(f"{address}/teacher/results.csv")).text("utf-8-sig")
            rows = csv.DictReader(io.StringIO(table))
            own = {r["student"]: float(r["seconds"]) for r in rows if r["student"] != "Teacher"}
            return (began + time.monotonic()) / 2, own, list(counts)

        await asyncio.sleep(SETTLING)
        (start, before, heard), _ = await clocks(), psutil.cpu_percent()
        await asyncio.sleep(SECONDS)
        load, (end, after, heard_after) = psutil.cpu_percent() / 100, await clocks()
        memory = sum(p.memory_full_info().pss for p in (lab, *lab.children(recursive=True)))
    pace = min(after[name] - before[name] for name in before) / (end - start)
    updates = min(b - a for a, b in zip(heard, heard_after, strict=True)) / (end - start)
    return [
        Measure(f"{len(after)} worlds of beca: the slowest, over real time", pace, 0.98),
        Measure("updates a second that the worst served client gets", updates),
        Measure("share of the machine that is busy, with the clients", load),
        Measure("GB of all the lab's processes (proportional set size)", memory / 1e9, None, 2),
    ]


def measure(folder: Path) -> Iterator[Measure]:
    with running("lab", "beca", "--classroom", f"--out={folder / 'class'}") as lab:
        said = lab.stdout.readline() + lab.stdout.readline()
        (address, teachers), code = re.findall(r"http://\S+", said), re.findall(r"code (\w+)", said)
        yield from asyncio.run(_lesson(psutil.Process(lab.pid), address, code[0], teachers))
