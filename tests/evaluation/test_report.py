import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from sayso.errors import SaysoError
from sayso.evaluation.plots import plot, write_png
from sayso.utterance import UNKNOWN, Slot


class Page(HTMLParser):
    def __init__(self, result, folder):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        result.write_report(folder / "report.html")
        self.source = (folder / "report.html").read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


@pytest.fixture
def result(turn, score):
    return score(
        [
            turn("pay", "pay", text="Pay my bill", place="calls.csv:2"),
            turn("agent", "pay", 0.99, text="pay my bill!", place="calls.csv:3"),
            turn("agent", "pay", 0.6, text="someone about paying"),
            turn("agent", "agent", text="a human"),
            turn("roam", "pay", 0.99, text="going abroad"),
            turn("agent", None, 0.95, text="a gent", transcript="agent"),
            turn("pay", "pay", text="yes", state="confirm(pay)"),
            turn("agent", "agent", text="yes", state="confirm(agent)"),
        ],
        title="Calls",
    )


def test_confusions_come_commonest_first_with_the_surest_example(result):
    expected, predicted, cases = result.confusions[0]
    assert (expected, predicted) == ("agent", "pay")
    assert [case.place for case in cases] == ["calls.csv:3", "row 3"]


def test_labels_are_not_blamed_for_the_recogniser_or_an_unknown_intent(result):
    assert [case.place for case in result.doubtful_labels] == ["calls.csv:3"]
    assert result.never_ranked == ("roam",)


def test_the_same_words_conflict_only_in_the_same_state(result):
    labels = [
        {"intent": "pay", "places": ["calls.csv:2"]},
        {"intent": "agent", "places": ["calls.csv:3"]},
    ]
    assert result.to_json()["conflicts"] == [{"text": "Pay my bill", "labels": labels}]


def test_the_summary(result):
    summary = str(result)
    assert summary.startswith("Calls\n8 rows: 8 in scope\n")
    assert re.search(r"^Accuracy +50\.0 +\d+\.\d to \d+\.\d$", summary, re.MULTILINE)
    assert "2  agent -> pay" in summary
    assert "never ranks 'roam'" in summary


def test_the_summary_shows_control_characters_as_text(turn, score):
    assert "\x1b" not in str(score([turn("\x1b[2J", "a")]))


def test_the_page_is_whole_repeatable_and_needs_nothing_else(result, tmp_path):
    page = Page(result, tmp_path)
    assert page.tags.count("svg") == page.values("role").count("img") == 2
    for words in ("50.0%", "someone about paying", "calls.csv:3", "never ranks 'roam'"):
        assert words in page.text
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    links = page.values("href", "src", "xlink:href") + re.findall(r"url\((.*?)\)", page.source)
    assert links and set(links) <= {f"#{name}" for name in ids}
    assert Page(result, tmp_path).source == page.source


def test_users_text_stays_text(turn, score, tmp_path):
    odd = '"><blink>{{ 7 * 7 }} $x^$ é'
    slot = Slot(odd, odd, 0, len(odd))
    row, parse = turn(odd, odd * 2, 0.99, text=odd, slots=(slot,), state=odd, place=f"{odd}\udce9")
    turns = [(row, parse), (replace(row, intent=None), replace(parse, slots=(Slot(odd, "x"),)))]
    page = Page(score(turns, title=odd, notes=[odd]), tmp_path)
    assert "blink" not in page.tags
    assert f"{odd}: missed" in page.text


@pytest.mark.parametrize("outcome", [("a", "a"), ("a", None), (None, None), (UNKNOWN, "a")])
def test_a_single_row_gets_a_page_whose_links_all_lead_somewhere(turn, score, tmp_path, outcome):
    page = Page(score([turn(*outcome, slots=(Slot("to", "Lyon"),))]), tmp_path)
    assert "to: missed" in page.text
    assert {link[1:] for link in page.values("href")} <= set(page.values("id"))


def test_the_page_does_not_grow_with_the_rows(turn, score, tmp_path):
    texts = [f"{chr(97 + n % 25)}{chr(97 + n // 25 % 20)}q " * 150 for n in range(5000)]
    turns = [turn(f"i{n % 41}", f"i{n % 37}", 0.95, text=text) for n, text in enumerate(texts)]
    assert len(Page(score(turns), tmp_path).source) < 150_000


def test_a_folder_is_no_place_for_a_report(result, tmp_path):
    with pytest.raises(SaysoError, match="folder"):
        result.write_report(tmp_path)


def test_a_plot_takes_any_label_and_saves_as_png(tmp_path):
    with plot("$ per $^", "Error") as axes:
        axes.plot([0, 1], [1, 0])
        write_png(axes, tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
