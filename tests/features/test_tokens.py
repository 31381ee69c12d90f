import re
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.features.batch import Batch, Context, hypothesis_shares
from sayso.features.tokens import hash_word, tokenize, tokenize_many
from sayso.utterance import Hypothesis

seeded = settings(derandomize=True, deadline=None, max_examples=200)
LATIN = st.text("abcXYZ019 éÈçñÜ\u0301.,'’-_!?\t\n\u00a0€$%", max_size=40)


def words(text, language=None):
    return [token.word for token in tokenize(text, language)]


def reference_hash(word):
    state = 0xCBF29CE484222325
    for letter in word:
        state = (state ^ ord(letter)) * 0x9E3779B97F4A7C15 % 2**64
        state ^= state >> 32
    return state


@seeded
@given(LATIN)
def test_tokens_agree_with_a_regular_expression(text):
    expected = [
        (
            re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", found[0].lower())),
            *found.span(),
        )
        for found in re.finditer(r"(?:[^\W_]|\u0301)+|[€$%]", text)
    ]
    assert tokenize(text, None) == [token for token in expected if token[0]]


@seeded
@given(st.lists(st.text(max_size=20) | st.sampled_from(["um dont", "uh", "it's"]), max_size=5))
def test_many_texts_split_as_each_does_alone(texts):
    many = tokenize_many(texts, "en")
    for first, last, text in zip(many.bounds, many.bounds[1:], texts, strict=False):
        found = zip(many.hashes[first:last], many.starts[first:], many.ends[first:], strict=False)
        assert list(found) == [(reference_hash(w), a, b) for w, a, b in tokenize(text, "en")]


@pytest.mark.parametrize(
    ("word", "value"),
    [
        ("a", 0x217350406CFA84D4),
        ("bill", 0xFFAF0DA74ED522DA),
        ("счет", 0x53BEF5A773593CE8),
        ("€", 0xD72FEF569A35496B),
    ],
)
def test_hashes_never_change_because_saved_models_hold_them(word, value):
    assert hash_word(word) == tokenize_many([word], None).hashes[0] == value


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Um, I DON’T... uh... know", "i don t know"),
        ("en", "i dont know", "i don t know"),
        ("en-GB", "umm the ER", "the er"),
        (None, "um i dont", "um i dont"),
        ("fr", "Euh, cest ma SŒUR, bah oui", "c est ma soeur oui"),
        ("en", "ｐａｙ ﬁfty€, 20%", "pay fifty € 20 %"),
        ("en", "pay\u00adment 👍\ufe0f", "payment 👍"),
        ("de", "Straße", "strasse"),
        ("zh", "付款ok", "付 款 ok"),
        ("en", " ?! ", ""),
    ],
)
def test_words(language, text, expected):
    assert words(text, language) == expected.split()


FOUR_TO_ONE = (2 - 2**0.5, 2**0.5 - 1)  # the shares of odds of 4 to 1, after their fourth root


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((0.64, 0.16), FOUR_TO_ONE),
        ((None, None), FOUR_TO_ONE),
        ((-3, -90), FOUR_TO_ONE),
        ((0.5, 0.5), (0.5, 0.5)),
        ((0, 0), FOUR_TO_ONE),
    ],
)
def test_hypotheses_share_the_turn_by_score_or_else_by_rank(scores, expected):
    shares = hypothesis_shares("a", list(map(Hypothesis, "ab", scores, strict=True)))
    assert tuple(shares.values()) == pytest.approx(expected)


def test_a_batch_mixes_rows_with_and_without_hypotheses():
    listed = Context((Hypothesis("pay bell"), Hypothesis("pay bill")))
    tokens, shares, bounds = Batch("en", ["hello", "other"], [Context(), listed]).hypotheses
    assert bounds.tolist() == [0, 1, 4]
    assert np.diff(tokens.bounds).tolist() == [1, 2, 2, 1]
    assert shares.tolist() == pytest.approx([1, 0.3694, 0.2612, 0.3694], abs=1e-4)
