"""Generated rules, run by the engine and by brute force that shares no code with it."""

import itertools
import random

import pytest

from sayso.rules import check

WORDS = ["aa", "ab", "b", "c", "d"]
NAMES = ["p", "q", "r"]


def random_pattern(rng, depth, phrases):
    """The text of a pattern, and all its sentences, in which None is a skipped word."""
    kind = rng.choice(["word", "stem", "phrase", *["or", "then", "maybe", "gap"] * (2 * depth)])
    if kind == "phrase" and phrases:
        name = rng.choice(sorted(phrases))
        return f"{{{name}}}", phrases[name]
    if kind == "stem":
        return "a*", {("aa",), ("ab",)}
    if kind in ("word", "phrase"):
        word = rng.choice(WORDS)
        return word, {(word,)}
    (left, lefts), (right, rights) = (random_pattern(rng, depth - 1, phrases) for _ in range(2))
    if kind == "or":
        return f"({left} | {right})", lefts | rights
    if kind == "maybe":
        return f"[{left}] {right}", rights | {a + b for a in lefts for b in rights}
    gaps = range(4 if kind == "gap" else 1)
    sentences = {a + (None,) * size + b for a in lefts for b in rights for size in gaps}
    return f"{left} {'... ' * (kind == 'gap')}{right}", sentences


def naive_concepts(concepts, words):
    best = {}
    for name, sentences in concepts.items():
        for sentence, first in itertools.product(sentences, range(len(words))):
            said = words[first : first + len(sentence)]
            if len(said) == len(sentence) and all(
                wanted in (None, word) for wanted, word in zip(sentence, said, strict=True)
            ):
                own = [first + at for at, word in enumerate(sentence) if word]
                rank = (-len(own), first, own[::-1])
                key = (first, -first - len(sentence), name)
                best[key] = min(rank, best.get(key, rank))
    winners = []
    for rank in sorted(best.values()):
        if all(set(rank[2]).isdisjoint(other[2]) for other in winners):
            winners.append(rank)
    return [(key[2], key[0], -key[1]) for key in sorted(best) if best[key] in winners]


@pytest.mark.parametrize("seed", range(150))
def test_matcher(build, seed):
    rng = random.Random(seed)
    lines, phrases, concepts = [], {}, {}
    for name in ("x", "y"):
        text, phrases[name] = random_pattern(rng, 1, dict(phrases))
        lines.append(f"phrase {name} = {text}")
    for name in NAMES:
        text, concepts[name] = random_pattern(rng, rng.randint(0, 2), phrases)
        lines.append(f"concept {name} = {text}")
    rules = build("\n".join(lines[2:] + lines[:2]))
    for _ in range(12):
        words = rng.choices([*WORDS, "zz"], k=rng.randint(0, 9))
        text = " ".join(words)
        found = [
            (one.name, len(text[: one.start].split()), len(text[: one.end].split()))
            for one in rules.read(text).concepts
        ]
        assert found == naive_concepts(concepts, words), (lines, text)


def random_condition(rng, depth):
    """The text of a condition, and a function of the words and the state."""
    kind = rng.choice(["name", "name", "then", "state", *["and", "or", "not"] * (2 * depth)])
    a, b = rng.choices(NAMES, k=2)
    if kind == "name":
        return a, lambda words, state: a in words
    if kind == "then":
        return f"{a} then {b}", lambda words, state: (a, b) in itertools.combinations(words, 2)
    if kind == "state":
        wanted = rng.choice(["s1", "s*"])
        return f"state {wanted}", lambda words, state: state.startswith(wanted.strip("*"))
    (left, f), (right, g) = (random_condition(rng, depth - 1) for _ in range(2))
    if kind == "not":
        return f"not ({left})", lambda *turn: not f(*turn)
    combine = all if kind == "and" else any
    return f"({left} {kind} {right})", lambda *turn: combine([f(*turn), g(*turn)])


TURNS = [
    (words, state)
    for size in range(4)
    for words in itertools.product(NAMES, repeat=size)
    for state in ("s1", "s2", "other")
]


def test_first_match_wins_and_no_rule_that_fires_is_called_hidden(build):
    rng = random.Random(0)
    reported = 0
    for _ in range(80):
        conditions = [random_condition(rng, rng.randint(0, 2)) for _ in range(6)]
        lines = [f"if {text} -> {index}" for index, (text, _) in enumerate(conditions)]
        rules = build("\n".join(lines + [f"concept {name} = {name}" for name in NAMES]))
        fired = set()
        for words, state in TURNS:
            fitting = [str(at) for at, (_, holds) in enumerate(conditions) if holds(words, state)]
            intent = rules.read(" ".join(words), state).intent
            assert intent == next(iter(fitting), None), (lines, words, state)
            fired.add(intent)
        idle = {str(f.place.line - 1) for f in check(rules).findings if f.kind != "unused"}
        assert idle.isdisjoint(fired), lines
        reported += len(idle)
    assert reported > 80
