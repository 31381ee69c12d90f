import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso import DataError, OptionError
from sayso.dialogue import Reply, read_reply
from sayso.utterance import MAX_TEXT


def table(language):
    path = Path(__file__).parent / "tables" / f"replies_{language}.txt"
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        answer, text, *correction = (cell.strip() for cell in line.split("|"))
        yield language, text, Reply(answer, *correction)


CASES = [*table("en"), *table("fr"), *table("es")]


@pytest.mark.parametrize(("language", "text", "reply"), CASES)
def test_table(language, text, reply):
    assert read_reply(text, language) == reply


def test_case_and_punctuation_play_no_part():
    for language, text, reply in CASES:
        if language == "es":  # There, a comma tells "no, quiero" from "no quiero".
            continue
        bare = re.sub(r"[,.!?-]", " ", text)
        for form in bare.upper(), bare.replace(" ", ", ") + "?":
            assert read_reply(form, language).answer == reply.answer, form


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([text for _, text, _ in CASES]) | st.text(max_size=8), max_size=4),
    st.sampled_from(["en", "fr"]),
)
def test_a_correction_is_the_end_of_a_refusal_in_the_callers_words(parts, language):
    text = " ".join(parts)
    answer, correction = read_reply(text, language)
    assert correction is None or (answer == "no" and correction)
    assert text.strip().endswith(correction or "")


def test_a_region_is_ignored_and_another_language_refused():
    assert read_reply("ouais", "fr-CA").answer == "yes"
    with pytest.raises(OptionError, match="English, French and Spanish"):
        read_reply("ja", "de")


@pytest.mark.parametrize("word", ["no ", "ok ", "my bill no wait "])
def test_the_work_grows_as_the_reply_does(word, steps):
    def read(size):
        assert read_reply(word * (size // len(word)), "en").answer != "unclear"

    read(100)
    assert steps(lambda: read(MAX_TEXT)) < 12 * steps(lambda: read(MAX_TEXT // 10))
    with pytest.raises(DataError, match="limit"):
        read_reply(word * MAX_TEXT, "en")
