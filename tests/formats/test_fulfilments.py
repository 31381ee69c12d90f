import pytest

import sayso

SOUND = """\
book:
  description: A new visit
  collect:
    date: Which day?
    time: At what time on {date}?
  post: https://example.com/book?key=1
  say: Booked for {date}.
"""


def test_how_an_intent_is_served_is_read_and_written(tmp_path):
    (tmp_path / "intents.yml").write_text(SOUND)
    corpus = sayso.read(tmp_path / "intents.yml")
    assert list(corpus.fulfilments["book"].collect) == ["date", "time"]
    sayso.write(corpus, tmp_path / "copy/intents.yml")
    assert sayso.read(tmp_path / "copy/intents.yml").fulfilments == corpus.fulfilments
    assert "how intents are served" in sayso.write(corpus, tmp_path / "rows.jsonl")[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("for {date}", "for {dat}", r":7: .*Did you mean \{date\}"),
        ("for {date}", "for {date", ":7: .*brace"),
        ("for {date}", "for {date.__class__}", ":7: .*not collected"),
        ("Booked for {date}.", "{date}", ":7: .*in quotes"),
        ("Which day?", "Which day at {time}?", ":4: .*not collected by then"),
        (" Which day?", "", ":4: give `date` 1 to"),
        ("date: Which", "request: Which", ":4: .*cannot be named"),
        (
            "    date: Which day?\n    time: At what time on {date}?",
            "    - date",
            ":3: .*a line for",
        ),
        ("https://example.com", "file://", ":6: give `post` a URL"),
        ("key=1", "day={date}", ":6: .*body"),
        ("collect", "colect", ":3: .*`colect`"),
        ("    time:", "\ttime:", ":5: not valid YAML"),
    ],
)
def test_a_fault_is_refused_with_its_line(tmp_path, old, new, message):
    (tmp_path / "intents.yml").write_text(SOUND.replace(old, new))
    with pytest.raises(sayso.DataError, match=message):
        sayso.read(tmp_path / "intents.yml")
