"""Reading replies to a confirmation prompt, beside a bot that looks at the first word."""

from benchmarks.comparison import (
    MEMORY,
    Contender,
    Measure,
    NotApplicable,
    PeerComparison,
    Step,
    ours,
    rate,
)
from benchmarks.job import Figures, Job, percent_right
from benchmarks.timing import timed
from sayso import Utterance

PROMPTS = ("expl-conf", "confirm-domain")


def expected(row: Utterance) -> str:
    acts = (row.intent or "").split("+")
    return "yes" if "affirm" in acts else "no" if "negate" in acts else "unclear"


def prepare(job: Job) -> str:
    rows = [row for row in job.test if (row.state or "").startswith(PROMPTS)]
    if not rows:
        raise NotApplicable("no turns after a confirmation prompt")
    job.keep("turns", [(row.text, row.transcript or row.text, expected(row)) for row in rows])
    return (
        f"The {len(rows):,} test turns that follow a confirmation prompt. By the corpus's own "
        "labels, `affirm` is a yes, `negate` a no, and all else unclear."
    )


def first_word(text: str) -> str:
    return next((word for word in text.split()[:1] if word in ("yes", "no")), "unclear")


def run(job: Job, with_sayso: bool) -> Figures:
    read = first_word
    if with_sayso:
        from sayso.dialogue import read_reply

        def read(text: str) -> str:
            return read_reply(text, job.language).answer

    texts, transcripts, truths = zip(*job.kept("turns"), strict=True)
    on_transcripts = percent_right(list(map(read, transcripts)), truths)
    reading = timed(lambda: list(map(read, texts)), runs=9)
    pairs = zip(reading.result, truths, strict=True)
    return {
        "recognised": percent_right(reading.result, truths),
        "transcripts": on_transcripts,
        "reversed": sum(set(pair) == {"yes", "no"} for pair in pairs),
        **reading.rates("reading", len(texts)),
    }


CONTENDERS = (
    ours("`read_reply`.", Step(run, True)),
    Contender("First word", 'a reply counts if it starts with "yes" or "no".', [Step(run, False)]),
)

COMPARISON = PeerComparison(
    "replies",
    "Reading a yes or a no",
    "a test of the first word",
    prepare,
    lambda job: CONTENDERS,
    [
        Measure("recognised", "Right, on recognised speech", "%", "higher"),
        Measure("transcripts", "Right, on transcripts", "%", "higher"),
        Measure("reversed", "Yes and no reversed", "", "lower"),
        *(measure._replace(better=None, plotted=False) for measure in rate("reading", "Reading")),
        MEMORY._replace(better=None),
    ],
)
