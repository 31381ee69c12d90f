import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.intents.calibrator import Predictions
from sayso.intents.combiner import REJECTS, SILENT, RuleCombiner, Votes

chance = st.floats(0, 1) | st.sampled_from([0.0, 1.0])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(chance, min_size=2, max_size=5), st.integers(SILENT, 6), st.booleans(), chance)
def test_any_vote_leaves_a_sound_ranking(shares, vote, certain, precision):
    reject, *others = np.array(shares) / max(sum(shares), 1)
    chances = np.array([sorted(others, reverse=True)])
    before = Predictions(np.arange(len(others))[None], chances, np.array([reject]))
    certain &= vote != SILENT
    votes = Votes(np.array([vote]), np.array([0]), np.array([certain]))
    after = RuleCombiner(np.array([precision, 0.5]), np.array([1, 0.7, 0.4])).overrule(
        before, votes
    )
    ranking, chances, reject = (array[0] for array in after)
    assert len(set(ranking)) == len(others) and ranking.min() >= 0
    assert chances.min() >= 0 and reject >= 0 and chances.sum() + reject <= 1.001
    assert (np.diff(chances) <= 0).all()
    if vote == SILENT:
        assert all(map(np.array_equal, before, after, strict=True))
    elif certain and vote == REJECTS:
        assert reject == 1
    elif certain:
        assert (ranking[0], chances[0]) == (vote, 1)
