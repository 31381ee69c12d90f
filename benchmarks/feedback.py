"""Learning from simulated callers' yes and no: Sayso beside Vowpal Wabbit's contextual bandit.

    python benchmarks/feedback.py CORPUS [--language en] [--only sayso|vw]

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz. Both sides get two labels per intent, the
other training rows in the same order, and the same sentence encoder. Sayso retrains ten times. The
bandit learns after every turn, may explore, and may go over its log again after each round. Its
settings are searched on held-out training rows. Needs the `bench` extra.
"""

import argparse
import random
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from vowpalwabbit import Workspace

import sayso
from sayso.experiments.callers import SimulatedCallers, percent_wrong, start_and_stream
from sayso.features.encoder import default_encoder, load_encoder
from sayso.progress import quietly

ROUNDS = 10
SHOTS = 2
HELD_OUT = 0.1
RATES = (0.005, 0.02, 0.1, 0.5)
CHOICES = (
    ("rate", RATES),
    ("loss", ("squared", "logistic")),
    ("centred", (False, True)),
    ("update", ("--adaptive --invariant --normalized", "--adaptive --invariant")),
    ("exploration", ("--epsilon 0", "--epsilon 0.05", "--squarecb --gamma_scale 1000")),
    ("replays", (0, 10, 30)),
    ("rate", RATES),
)


@dataclass(frozen=True)
class Settings:
    loss: str = "squared"
    rate: float = 0.1
    centred: bool = True
    exploration: str = "--epsilon 0"
    update: str = "--adaptive --invariant --normalized"
    replays: int = 10
    """Logged answers learnt again after each round, per turn of that round."""


class Bandit:
    def __init__(self, intents, vectors, settings, seed):
        self.intents, self.settings = intents, settings
        self.random = random.Random(seed)
        self.features = vectors[settings.centred]
        self.log = []
        self.workspace = Workspace(
            f"--cb_explore_adf --cb_type mtr -q sa --ignore_linear s -b 24 {settings.exploration} "
            f"--loss_function {settings.loss} -l {settings.rate} {settings.update} "
            f"--random_seed {seed} --quiet"
        )
        self.actions = [self.workspace.example(f"|a i{own}") for own in range(len(intents))]

    def chances(self, row):
        shared = self.workspace.example(self.features[row.text])
        return self.workspace.predict([shared, *self.actions])

    def learn(self, row, action, chance, right):
        # The logistic loss takes costs of -1 and 1; the squared one gets the usual -1 and 0.
        cost = -1 if right else int(self.settings.loss == "logistic")
        # This estimator regresses on the action taken, so the others need not be listed.
        self.log.append([self.features[row.text], f"0:{cost}:{chance} |a i{action}"])
        self.workspace.learn(list(self.log[-1]))

    def start(self, rows):
        """A label tells the cost of every action, so the bandit is told them all."""
        pairs = [(row, action) for row in rows for action in range(len(self.intents))]
        for row, action in self.random.sample(pairs, len(pairs)):
            self.learn(row, action, 1, self.intents[action] == row.intent)

    def serve(self, rows, callers):
        for row in rows:
            chances = self.chances(row)
            action = self.random.choices(range(len(chances)), chances)[0]
            for answer in callers.ask(row, self.intents[action]).feedback:
                self.learn(row, action, min(chances[action], 1), answer.answer == "yes")
        for logged in self.random.choices(self.log, k=self.settings.replays * len(rows)):
            self.workspace.learn(list(logged))


def bandit_error(settings, start, stream, test, vectors, seed):
    intents = sorted({row.intent for row in start})
    bandit, callers = Bandit(intents, vectors, settings, seed), SimulatedCallers(seed=seed)
    bandit.start(start)
    for first in range(ROUNDS):
        bandit.serve(stream[first::ROUNDS], callers)
    proposals = [intents[np.argmax(bandit.chances(row))] for row in test]
    bandit.workspace.finish()
    return percent_wrong(proposals, test)


def tune(start, stream, vectors, seed):
    """One setting at a time, each kept at its best value."""
    cut = int(HELD_OUT * len(stream))
    held_out, rest = [row for row in stream[:cut] if row.intent], stream[cut:]
    best, errors = Settings(), {}
    for name, values in CHOICES:
        for settings in (replace(best, **{name: value}) for value in values):
            if settings not in errors:
                errors[settings] = bandit_error(settings, start, rest, held_out, vectors, seed)
                print(f"held out {errors[settings]:5.1f}  {settings}", flush=True)
        best = min(errors, key=errors.get)
    return best


def written_vectors(train, test, language):
    """Each text's vector in the bandit's format: as it is, and less the training rows' mean."""
    texts = [row.text for row in (*train, *test)]
    vectors = load_encoder(default_encoder(language)).embed_cached(texts, language)
    form = "shared |s " + " ".join(f"{place + 1}:%.4f" for place in range(vectors.shape[1]))
    return [
        {text: form % tuple(vector.tolist()) for text, vector in zip(texts, own, strict=True)}
        for own in (vectors, vectors - vectors[: len(train)].mean(axis=0))
    ]


def sayso_error(start, stream, test, language, seed):
    def proposals(rows):
        return [parse.ranking[0].intent for parse in model.parse_many(r.observed() for r in rows)]

    rows, callers = list(start), SimulatedCallers(seed=seed)
    model = sayso.train(rows, language=language, seed=seed)
    for first in range(ROUNDS):
        batch = stream[first::ROUNDS]
        rows += map(callers.ask, batch, proposals(batch))
        model = sayso.train(rows, language=language, seed=seed)
    return percent_wrong(proposals(test), test)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=["sayso", "vw"])
    args = parser.parse_args()
    train = sayso.read(args.corpus / "train.jsonl.gz")
    test = [row for row in sayso.read(args.corpus / "test.jsonl.gz") if row.intent]
    start, stream = start_and_stream(train, SHOTS, args.seed)
    if args.only != "sayso":
        vectors = written_vectors(train, test, args.language)
        settings = tune(start, stream, vectors, args.seed)
        theirs = bandit_error(settings, start, stream, test, vectors, args.seed)
        print(f"Vowpal Wabbit: {theirs:.1f}% error, with {settings}")
    if args.only != "vw":
        with quietly():
            ours = sayso_error(start, stream, test, args.language, args.seed)
        print(f"Sayso: {ours:.1f}% error")
    if args.only is None:
        print(f"Sayso / Vowpal Wabbit: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
