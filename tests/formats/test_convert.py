import pytest
import typer
from typer.testing import CliRunner

from sayso.cli.convert import convert
from sayso.errors import OptionError
from sayso.formats import read


def run(*arguments):
    app = typer.Typer()
    app.command()(convert)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_convert_with_its_options(save, tmp_path):
    path, out = save("a.csv", "said;queue\npayer;pay\n"), tmp_path / "a.jsonl"
    columns = ["--text-column", "said", "--intent-column", "queue"]
    result = run(path, "--out", out, *columns, "--language", "French")
    assert "1 row" in result.stdout
    corpus = read(out)
    assert (corpus[0].text, corpus[0].intent, corpus.language) == ("payer", "pay", "fr")


@pytest.mark.parametrize("through_folder", [False, True])
def test_convert_never_replaces_an_input(save, through_folder):
    path = save("a.csv", "Title\ntext\nhello\n")
    with pytest.raises(OptionError, match="among the inputs"):
        run(path.parent if through_folder else path, "--out", path)
    assert path.read_text().startswith("Title")


@pytest.mark.parametrize(("declared", "option"), [("en", "en_GB"), ("en-GB", "English")])
def test_convert_keeps_the_region(save, tmp_path, declared, option):
    path = save("a.jsonl", f'{{"text": "hi"}}\n{{"language": "{declared}"}}')
    run(path, "--out", tmp_path / "b.jsonl", "--language", option)
    assert read(tmp_path / "b.jsonl").language == "en-GB"
