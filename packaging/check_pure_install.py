"""This script uses an install of the pure wheel as a person would, in the working directory."""

import re
import subprocess
from importlib.util import find_spec
from shutil import which
from urllib.request import ProxyHandler, build_opener

from animarium import api


def animarium(words: str, status: int = 0) -> str:
    done = subprocess.run(["animarium", *words.split()], capture_output=True, text=True)
    assert done.returncode == status, f"animarium {words}: {done.stderr}"
    return done.stdout + done.stderr


assert not (find_spec("rclpy") or which("cc") or which("c++"))
animarium("run forager --duration 30 --out pure_run")
animarium("plot pure_run")
animarium("evolve forager --generations 2 --workers 2 --out pure_evolution")
animarium("plot pure_evolution")
for asking in ("run forager --transport ros", "drive turtlebot3", "lab --attach"):
    assert "has no ROS 2" in animarium(asking, 1)
environment = api.make_env("forager")
environment.reset(seed=1)
environment.step(environment.action_space.sample())
with subprocess.Popen(
    ["animarium", "lab", "--out=pure_lab"], stdout=subprocess.PIPE, text=True
) as lab:
    try:
        address = re.findall(r"http://\S+", lab.stdout.readline())[0]
        assert b"releasePointerCapture" in build_opener(ProxyHandler({})).open(address).read()
    finally:
        lab.terminate()
        lab.communicate()
assert lab.returncode == 0
print("The pure wheel works.")
