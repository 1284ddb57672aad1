import subprocess
import sys

import pytest

WITHOUT_POSIX = """
import os, signal, sys
import psutil
from animarium import api
for name in ("SIGHUP", "SIGALRM", "SIGQUIT", "SIGTSTP", "alarm", "pthread_sigmask"):
    delattr(signal, name)
del os.sched_getaffinity, psutil.Process.cpu_affinity
from animarium.core.system import deaf_to_ctrl_c, usable_cores
with deaf_to_ctrl_c():
    print(usable_cores() > 0, api.run("forager", duration=1, transport="direct").summary["ended"])
"""


@pytest.mark.slow
def test_a_run_needs_none_of_the_signals_that_windows_lacks():
    done = subprocess.run([sys.executable, "-c", WITHOUT_POSIX], capture_output=True, text=True)
    assert done.stdout.split() == ["True", "duration"], done.stderr
