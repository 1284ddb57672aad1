import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from animarium.core.exiting import YOUNG_OBJECTS

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
os.environ["ROS_DOMAIN_ID"] = str(40 + os.getppid() % 7 * 8 + _WORKER % 8)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin in every process that starts
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every command would compile the source again
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(Path(__file__).parent / "support"), os.environ.get("PYTHONPATH")])
)

# A shell's background job ignores Ctrl-C, and so would every command that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

gc.set_threshold(YOUNG_OBJECTS)  # as in the command, since importing and compiling gain most

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Whole folders are marked here, and single tests where they are written."""
    for item in items:
        folder = item.path.parent.name
        if folder in ("ros", "lab") or "client" in item.fixturenames:
            item.add_marker("ros")
        if "visit" in item.fixturenames:
            item.add_marker("system")
        if folder in ("studies", "docs"):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start():
    """Starts `animarium ARGUMENTS` in the background, and ends whatever is left afterwards."""
    from commands import Background

    started = []

    def start(*arguments, **options):
        started.append(Background(*arguments, **options))
        return started[-1]

    yield start
    for command in started:
        command.close()


@pytest.fixture
def client():
    from ros_client import Client

    client = Client()
    yield client
    client.close()
