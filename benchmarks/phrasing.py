"""Fits the weights that find two requests in one turn, and prints them for `sayso/phrasing/`.

DATA holds a folder for each corpus below, with train.jsonl.gz. No test row is read. Each bot learns
from a few rows per intent, and the other training rows are said to it alone and in pairs. The
second set of weights depends on the first, so run this again after changing those.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

import sayso
from sayso.features.tokens import tokenize_many
from sayso.model import pipeline_of
from sayso.model.requests import as_part
from sayso.phrasing import cuts, splitting

# The corpus, its language, how many intents are known, examples for each, and whether the shortest.
BOTS = (
    ("clinc150", "en", 150, 10, False),
    ("clinc150", "en", 15, 3, False),
    ("banking77", "en", 77, 10, False),
    ("banking77", "en", 77, 40, False),
    ("banking77", "en", 25, 3, True),
    ("curekart", "en", 28, 5, True),
    ("snips", "en", 7, 5, False),
    ("massive-fr", "fr", 60, 20, False),
)
JOINTS = {
    "en": " and | and | and also | | |, also | and then |. |. Also, |, | plus | and by the way ",
    "fr": " et | et | et aussi | | | puis |. |, | et ensuite | et au fait ",
}
PAIRS, SINGLES, STRANGERS = 400, 2000, 100


def turns_of(folder, language, known, shots, shortest, rng):
    """A model, and turns for it: the text, and where the first request ends if there are two."""
    by_intent = defaultdict(list)
    for row in sayso.read(folder / "train.jsonl.gz"):
        by_intent[row.intent].append(row.text)
    intents = rng.sample(sorted(filter(None, by_intent)), known)
    examples, valid, strangers = [], [], []
    for intent, texts in by_intent.items():
        rng.shuffle(texts)
        if intent not in intents:
            strangers += texts
            continue
        if shortest:
            texts[: 4 * shots] = sorted(texts[: 4 * shots], key=len)
        examples += [{"text": text, "intent": intent} for text in texts[:shots]]
        valid += [(text, intent) for text in texts[shots:]]
    couples = [rng.sample(valid, 2) for _ in range(PAIRS)]
    pairs = [(one, two) for (one, first), (two, second) in couples if first != second]
    strangers = rng.sample(strangers, min(len(strangers), 5 * STRANGERS))
    pairs += [rng.sample([text, rng.choice(valid)[0]], 2) for text in strangers[:STRANGERS]]
    turns = [(text, None) for text, _ in rng.sample(valid, min(len(valid), SINGLES))]
    turns += [(text, None) for text in strangers]
    for one, two in pairs:
        first = one.rstrip(".?! ")
        turns.append((first + rng.choice(JOINTS[language].split("|")) + two, len(first)))
    return sayso.train(examples, language=language), turns


def observe(model, turns):
    """The signals of each cut and of each split, with whether a request really ends there."""
    pipeline = pipeline_of(model)
    phraser, at_cuts, at_splits = pipeline.phraser, [], []
    for text, end in turns:
        tokens = tokenize_many([text], model.language)
        part = as_part(pipeline, sayso.Utterance(text))
        scan = phraser.scan(part)
        true_cut = None if end is None else tokens.starts.searchsorted(end)
        possible = np.flatnonzero(scan.odds > cuts.NO_CUT)
        at_cuts += [(scan.signals[at], at == true_cut) for at in possible]
        for split in splitting.splits(part, scan, phraser.lengths):
            if end is None or split.left.span[1] <= end <= split.right.span[0]:
                signals = [split.signals[name] for name in splitting.WEIGHTS]
                at_splits.append((signals, end is not None))
    return at_cuts, at_splits


def fitted(names, observed):
    fit = LogisticRegression(fit_intercept=False, max_iter=1000).fit(*zip(*observed, strict=True))
    return dict(zip(names, fit.coef_[0].round(2).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, rng = parser.parse_args().data, random.Random(0)
    seen = [observe(*turns_of(data / corpus, *bot, rng)) for corpus, *bot in BOTS]
    for module, observed in zip((cuts, splitting), zip(*seen, strict=True), strict=True):
        print(module.__name__, fitted(module.WEIGHTS, [one for bot in observed for one in bot]))


if __name__ == "__main__":
    main()
