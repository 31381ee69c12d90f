import math

import pocketsphinx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso import Concept, DataError, OptionError, Utterance
from sayso.rules import RuleSource
from sayso.speech import build_language_model
from sayso.speech.ngrams import END, START, estimate
from sayso.speech.spelling import GAP
from sayso.utterance import Feedback, Hypothesis


class Arpa:
    """A reader of the file format that shares nothing with its writer."""

    def __init__(self, lines):
        fields = [line.split("\t") for line in lines if "\t" in line]
        self.logs = {tuple(own[1].split()): float(own[0]) for own in fields}
        self.backoffs = {tuple(own[1].split()): float(own[2]) for own in fields if own[2:]}
        self.words = [words[0] for words in self.logs if len(words) == 1]

    def log(self, words):
        if words in self.logs:
            return self.logs[words]
        return self.backoffs.get(words[:-1], 0) + self.log(words[1:])

    def total(self, context):
        return sum(10 ** self.log((*context, word)) for word in self.words)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.lists(st.sampled_from([*"abcd", GAP]), max_size=6), st.booleans())),
    st.floats(0.01, 0.9),
)
def test_every_context_sums_to_one_even_if_the_general_model_does_not(sentences, weight):
    def general(word, context):
        return weight / (1 + (ord(word[0]) + len(context) * ord((*context, "a")[0][0])) % 5)

    said = [[START, *words, END] if whole else words for words, whole in sentences]
    arpa = Arpa(estimate(said, "cdef", general).arpa())
    contexts = [(), *((a,) for a in arpa.words), *((a, b) for a in arpa.words for b in arpa.words)]
    assert [arpa.total(context) for context in contexts] == pytest.approx([1] * len(contexts), 1e-4)
    assert max(arpa.logs.values()) <= 0
    # KenLM needs the context and the end of each n-gram one order lower.
    assert all(w[:-1] in arpa.logs and w[1:] in arpa.logs for w in arpa.logs if len(w) > 1)


def test_the_file_sums_to_one_and_pocketsphinx_reads_the_same_figures(arpa):
    own, theirs = Arpa(arpa.read_text().splitlines()), pocketsphinx.NGramModel.readfile(str(arpa))
    for context in (), (START,), ("pay", "my"), ("of", "the"), ("bill", "phone"):
        assert own.total(context) == pytest.approx(1, 1e-4)
        for word in "bill", "world", END:
            read = theirs.prob([word, *context[::-1]]) * math.log10(1.0001)
            assert read == pytest.approx(own.log((*context, word)), abs=0.01)


def test_examples_come_first_and_general_language_after(arpa):
    log = Arpa(arpa.read_text().splitlines()).log
    assert log(("pay", "my", "bill")) > log(("pay", "my", "mother")) > -6
    assert log(("going", "to")) > log(("to",)) + 0.7


def test_rows_values_and_rules_all_give_words():
    def turn(text, answer):
        return Utterance(text, nbest=(Hypothesis(text),), feedback=(Feedback("pay", answer),))

    rules = "concept stop = terminat* [my] (landline | modem) on {date}\nif stop -> stop"
    built = build_language_model(
        [
            "I dont owe $40 to Zorblax, Zorblax or Qwzx",
            turn("card #### expired", "yes"),
            turn("purple giraffe", "no"),
            Utterance("wreck a nice beach", transcript="recognize speech"),
        ],
        concepts=[Concept("town", {"Boston": ("bean town",)})],
        rules=RuleSource((("rules.txt", rules),)),
        general_words=0,
    )
    assert {"don't", "forty", "dollars", "expired", "speech", "boston", "bean"} <= built.words
    assert {"terminate", "landline", "modem", "tomorrow"} <= built.words
    assert not {"giraffe", "beach", "zorblax", "#", "40"} & built.words
    assert built.unpronounced[:2] == ("zorblax", "qwzx")
    assert built.ngrams.chance("expired", ("card",)) < 2 * built.ngrams.chance("expired")


def test_what_cannot_be_built_is_refused():
    with pytest.raises(OptionError, match="only English"):
        build_language_model(["payer ma facture"], language="fr")
    with pytest.raises(DataError, match="no word"):
        build_language_model(["####", ""])
