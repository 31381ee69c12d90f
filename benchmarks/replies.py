"""How well replies to a confirmation prompt are read, on DSTC 2.

    python benchmarks/replies.py CORPUS [--split train|test] [--mistakes]

CORPUS is a folder with train.jsonl.gz and test.jsonl.gz. The turns are those after an explicit
confirmation. By the corpus's own labels, `affirm` is a yes, `negate` a no, and all else unclear.
"""

import argparse
from collections import Counter
from pathlib import Path

import sayso
from sayso.dialogue import read_reply

PROMPTS = ("expl-conf", "confirm-domain")


def expected(row):
    acts = (row.intent or "").split("+")
    return "yes" if "affirm" in acts else "no" if "negate" in acts else "unclear"


def first_word(text):
    """The baseline: what a bot does without a reader."""
    return next((word for word in text.split()[:1] if word in ("yes", "no")), "unclear")


def summary(truths, answers):
    pairs = Counter(zip(truths, answers, strict=True))
    right = sum(count for (truth, answer), count in pairs.items() if truth == answer)
    figures = [f"right {right / len(truths):.1%}"]
    for own in "yes", "no":
        precision, recall = (pairs[own, own] / max(x.count(own), 1) for x in (answers, truths))
        figures.append(f"{own}: precision {precision:.1%}, recall {recall:.1%}")
    return "; ".join([*figures, f"reversed {pairs['yes', 'no'] + pairs['no', 'yes']}"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test", choices=["train", "test"])
    parser.add_argument("--mistakes", action="store_true", help="list the misread turns")
    args = parser.parse_args()
    corpus = sayso.read(args.corpus / f"{args.split}.jsonl.gz")
    rows = [row for row in corpus if (row.state or "").startswith(PROMPTS)]
    truths = [expected(row) for row in rows]
    print(f"{len(rows)} turns: {dict(Counter(truths))}")
    for source in "text", "transcript":
        texts = [getattr(row, source) or "" for row in rows]
        answers = [read_reply(text, "en").answer for text in texts]
        print(f"{source:10}  Sayso       {summary(truths, answers)}")
        print(f"{source:10}  first word  {summary(truths, list(map(first_word, texts)))}")
        if args.mistakes:
            cases = Counter(zip(texts, truths, answers, strict=True))
            for (text, truth, answer), count in cases.most_common():
                if truth != answer:
                    print(f"  {count} x {text!r}: {truth}, read as {answer}")


if __name__ == "__main__":
    main()
