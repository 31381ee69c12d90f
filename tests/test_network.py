"""Sayso opens no connection and leaves nothing at home. strace sees native code too."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from sayso.features.encoder import default_encoder, load_encoder

# In a network namespace with no way out, so that nothing leaves even if a test fails.
TRACING = "unshare", "--map-root-user", "--net", "strace", "-f", "-qq", "--seccomp-bpf"
WORK = """
import sys
import sayso
rows = sayso.read(sys.argv[1])[::10]
sayso.train(rows, language="en").save(sys.argv[2])
print(sayso.load(sys.argv[2]).parse("my router is blinking").decision, flush=True)
input()
"""


@contextmanager
def traced(folder, *arguments):
    (folder / "home").mkdir(parents=True)
    kept = "PATH", "PYTHONPATH", "SAYSO_CACHE", "NUMBA_CACHE_DIR"
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    with subprocess.Popen(
        [*TRACING, "-e", "trace=socket", "-o", folder / "calls", sys.executable, "-c", *arguments],
        env=environment | {"HOME": str(folder / "home")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process.stdout.readline()
        finally:
            process.communicate("\n")


def sockets(folder):
    return [line for line in (folder / "calls").read_text().splitlines() if "AF_INET" in line]


def test_training_and_parsing_open_no_connection_and_leave_no_file(telephone, tmp_path):
    if not all(map(shutil.which, ("unshare", "strace"))) or subprocess.call([*TRACING, "true"]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("strace or unshare cannot be run")
    load_encoder(default_encoder("en"))
    ours, bare = tmp_path / "sayso", tmp_path / "bare"
    with traced(ours, WORK, telephone.folder / "train.jsonl", tmp_path / "model") as decision:
        assert decision
        # ONNX Runtime reports some seconds after it starts. One that starts later, without Sayso,
        # shows that the moment has passed and that the trace would have caught it.
        with traced(bare, "import onnxruntime; print(flush=True); input()"):
            deadline = time.monotonic() + 120  # only ends a test that hangs
            while not sockets(bare):
                assert time.monotonic() < deadline
                time.sleep(0.1)
    assert sockets(ours) == []
    assert list((ours / "home").rglob("*")) == []
