import os
import subprocess
import sys

import pytest

KERNEL = """
import numpy as np
from sayso.compiled import compiled, inlined

@inlined
def twice(x):
    return 2 * x

@compiled
def fill(values):
    for at in range(len(values)):
        values[at] = twice(at)

values = np.empty(3, np.int64)
fill(values)
print(values.tolist(), bool(fill.stats.cache_hits))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)

    def run(**variables):
        command = [sys.executable, str(tmp_path / "kernel.py")]
        return subprocess.check_output(command, env=os.environ | variables, text=True).strip()

    return run


def test_a_second_process_finds_a_kernel_on_disk(run, tmp_path):
    outputs = [run(NUMBA_CACHE_DIR=str(tmp_path / "cache")) for _ in range(2)]
    assert outputs == ["[0, 2, 4] False", "[0, 2, 4] True"]


def test_a_kernel_runs_where_no_folder_can_be_written(run, tmp_path):
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(blocked / "below"))
    assert run(**homes) == "[0, 2, 4] False"
