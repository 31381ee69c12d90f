import pytest

import sayso
from sayso.lab.experiments import run


def test_a_bot_that_starts_from_names_learns_from_its_questions(telephone, tmp_path):
    options = {"shots": 0, "rounds": 2, "turns": 300, "language": "en", "encoder": "none"}
    results = run("line", telephone.train, out=tmp_path, runs=1, **options)
    rows = {(row["method"], row.get("turns")): row for row in results.rows}
    assert rows["the bot", 150]["served_unasked"] == 0
    # Before its first retraining, the bot differs from its model only in what it rejects.
    assert rows["the bot", 150]["ser"] == pytest.approx(rows["its first model", 150]["ser"], abs=3)
    assert rows["the bot", 300]["ser"] < rows["its first model", 300]["ser"]
    assert [plot.name for plot in results.plots] == ["error.png", "budget.png", "unasked.png"]


def test_simulated_turns_stay_out_of_a_real_database(telephone, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_DATABASE_URL", str(tmp_path / "real.sqlite"))
    with pytest.raises(sayso.OptionError, match="SAYSO_DATABASE_URL"):
        run("line", telephone.train, out=tmp_path)
