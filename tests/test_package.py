import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    paths = (path for path in (ROOT / "src/sayso").rglob("[!.]*") if path.is_file())
    wanted = {p.relative_to(ROOT / "src").as_posix() for p in paths if "__pycache__" not in p.parts}
    assert {"sayso/py.typed", "sayso/examples/telephone/fr/train.jsonl"} <= wanted
    with zipfile.ZipFile(wheel) as archive:
        assert not wanted - set(archive.namelist())


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["--help"], {"numpy", "numba"}),
        (["parse", "model", "pay my bill"], {"onnxruntime", "rich", "huggingface_hub"}),
    ],
)
def test_quick_commands_import_nothing_heavy(arguments, needless, telephone, tmp_path):
    telephone.model(every=3, encoder="none").save(tmp_path / "model")
    command = [sys.executable, "-X", "importtime", "-m", "sayso", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    heavy = {"sklearn", "matplotlib", "dateparser", "scipy.optimize", "sayso.training"}
    assert "typer" in imported and not imported & (heavy | needless)
