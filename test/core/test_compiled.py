import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import animarium

KERNEL = """
from animarium.core.compiled import compiled
from animarium.relay import (
    GAIN,
)

@compiled
def amplify(x):
    return GAIN * x
"""


@pytest.mark.slow
def test_a_constant_from_another_file_is_never_stale_in_the_cache(tmp_path):
    package, original = tmp_path / "animarium", Path(animarium.__file__).parent
    shutil.copytree(original / "core", package / "core")
    shutil.copy(original / "__init__.py", package)
    (package / "kernel.py").write_text(KERNEL)
    (package / "relay.py").write_text("from animarium import gains\nGAIN = gains.GAIN\n")
    own = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    program = "from animarium.kernel import amplify as f; print(f(1), len(f.stats.cache_hits))"

    def result_and_cache_hits(gain):
        (package / "gains.py").write_text(f"GAIN = {gain}\n")
        command = [sys.executable, "-c", program]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | own).split()

    assert result_and_cache_hits(2) == [b"2", b"0"]
    assert result_and_cache_hits(3) == [b"3", b"0"]
    (package / "unrelated.py").write_text(KERNEL)
    assert result_and_cache_hits(3) == [b"3", b"1"]
