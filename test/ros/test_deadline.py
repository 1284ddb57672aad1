import subprocess
import sys

import pytest

HANGS = """
import ctypes
from animarium.ros.loop.deadline import exit_after
exit_after(0.1, {})
ctypes.PyDLL(None).pause()  # which keeps Python's lock for ever
"""


@pytest.mark.parametrize("status", [0, 1])
def test_a_process_that_hangs_with_pythons_lock_ends_with_its_status(status):
    done = subprocess.run(
        [sys.executable, "-c", HANGS.format(status)], timeout=60, capture_output=True
    )
    assert (done.returncode, done.stderr) == (status, b"")
