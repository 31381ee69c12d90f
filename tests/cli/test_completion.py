import os
import shutil
import subprocess
import sys

import pytest

from sayso.cli import main
from sayso.lab.experiments import EXPERIMENTS


@pytest.fixture
def complete(monkeypatch, capsys):
    """What the shell's function gets for a line."""

    def complete(shell, line):
        monkeypatch.setenv("_SAYSO_COMPLETE", f"complete_{shell}")
        monkeypatch.setenv("_TYPER_COMPLETE_ARGS", line)
        monkeypatch.setenv("COMP_WORDS", line)
        monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
        with pytest.raises(SystemExit):
            main([])
        return capsys.readouterr().out

    return complete


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sayso pa", ["parse"]),
        ("sayso parse m --sch", ["--scheduler"]),
        ("sayso experiment ", [*EXPERIMENTS, "--help"]),
        ("sayso experiment markers rows --sch", ["--scheduler"]),
    ],
)
def test_commands_options_and_experiments_are_completed(complete, line, words):
    assert complete("bash", line).split() == words
    assert all(f'"{word}"' in complete("zsh", line) for word in words)


@pytest.mark.parametrize("line", ["sayso parse ", "sayso parse m --file ro", "sayso train a ./b"])
def test_file_names_are_left_to_the_shell(complete, line):
    assert (complete("bash", line).strip(), complete("zsh", line).strip()) == ("", "_files")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_an_experiment_without_heavy_imports():
    script = """
        eval "$(_SAYSO_COMPLETE=source_bash sayso)"
        COMP_WORDS=(sayso experiment lea) COMP_CWORD=2
        PYTHONPROFILEIMPORTTIME=1 _sayso_completion sayso
        echo "${COMPREPLY[@]}"
    """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    done = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.stdout == "learning-curve\n"
    assert "typer" in done.stderr and "numpy" not in done.stderr
