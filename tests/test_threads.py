import logging
import os
import subprocess
import sys
import threading

import pytest

from sayso import threads
from sayso.progress import quietly

V1 = "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"


@pytest.mark.parametrize(
    ("groups", "files", "quota"),
    [
        ("0::/", {"cpu.max": "150000 100000\n"}, 2),
        ("0::/", {"cpu.max": "max 100000\n"}, None),
        ("0::/slice/unit", {"slice/cpu.max": "5000 100000", "slice/unit/cpu.max": "9 3"}, 1),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/x", {V1[0]: "300000\n", V1[1]: "100000\n"}, 3),
        ("1:cpu:/\n0::/", {V1[0]: "-1\n", V1[1]: "100000\n"}, None),
    ],
)
def test_a_quota_is_read_from_the_control_groups(tmp_path, groups, files, quota):
    files = {f"sys/fs/cgroup/{name}": content for name, content in files.items()}
    for name, content in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert threads._quota(tmp_path) == quota


UNDER_QUOTA = """
import contextlib, sayso.cli, sayso.threads, threadpoolctl
sayso.threads._quota = lambda: 1
with contextlib.suppress(SystemExit):
    sayso.cli.main(["--version"])
import scipy.linalg
print(sayso.threads.cores(), {pool["num_threads"] for pool in threadpoolctl.threadpool_info()})
"""


def test_a_command_and_its_libraries_keep_to_the_quota():
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    command = [sys.executable, "-c", UNDER_QUOTA]
    assert subprocess.check_output(command, env=environment, text=True).endswith("\n1 {1}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_job_gives_way_to_callers_but_keeps_a_share():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as job:
        threads.give_way(job.pid)
        assert os.sched_getscheduler(job.pid) == os.sched_getscheduler(0)
        assert os.getpriority(os.PRIO_PROCESS, job.pid) == min(os.nice(0) + 5, 19)
        assert len(os.sched_getaffinity(job.pid)) == max(len(os.sched_getaffinity(0)) // 2, 1)


def test_quiet_work_silences_its_own_threads_and_no_others(caplog, monkeypatch):
    monkeypatch.setenv("SAYSO_THREADS", "2")
    log = logging.getLogger("sayso")
    with quietly():
        log.warning("mine")
        list(threads.spread(log.warning, ["spread", "spread"]))
        other = threading.Thread(target=log.warning, args=["another's"])
        other.start()
        other.join()
        log.error("grave")
    log.warning("after")
    assert caplog.messages == ["another's", "grave", "after"]
