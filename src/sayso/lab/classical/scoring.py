"""What the learners from yes and no have in common: a score per intent, and the highest wins."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from sayso.compiled import Array
from sayso.errors import DataError, OptionError
from sayso.formats.language import settle_language
from sayso.model.inputs import Item, checked, in_parts
from sayso.training.evidence import Data, as_corpus
from sayso.utterance import UNKNOWN, Unknown, Utterance


class Scorer(ABC):
    intents: list[str]

    @abstractmethod
    def scores(self, items: Iterable[Item]) -> Array:
        """A column per intent, and then one for the reject if the learner has one."""

    def predict(self, items: Iterable[Item]) -> list[str | None]:
        """The class with the highest score for each text or row; None is the reject."""
        if not self.intents:
            raise DataError("the learner knows no intent yet. Give it a label or a yes first.")
        names = [*self.intents, None]
        return [names[position] for position in self._winners(items, len(names))]

    def _winners(self, items: Iterable[Item], among: int) -> list[int]:
        parts = map(self.scores, in_parts(checked(items)))
        return [position for part in parts for position in part[:, :among].argmax(axis=1).tolist()]


def rows_and_language(data: Data, language: str | None) -> tuple[Sequence[Utterance], str]:
    corpus = as_corpus(data, language)
    return corpus.rows, settle_language(language, corpus).code


def answers_of(row: Utterance) -> dict[str, bool]:
    """Whether the caller agreed to each proposal, by their last word on it."""
    return {feedback.proposed: feedback.answer == "yes" for feedback in row.feedback}


def known_class(row: Utterance) -> str | Unknown | None:
    """The row's label, or else the last intent that the caller agreed to."""
    if row.labelled:
        return row.intent
    return next((intent for intent, yes in reversed(answers_of(row).items()) if yes), UNKNOWN)


def known_intent(row: Utterance) -> str | None:
    return known if isinstance(known := known_class(row), str) else None


def known_intents(rows: Sequence[Utterance]) -> list[str]:
    if intents := sorted({intent for row in rows if (intent := known_intent(row))}):
        return intents
    raise DataError(
        f"none of the {len(rows):,} rows has an intent or a yes, so there is nothing to learn. "
        "Label some rows."
    )


def check_count(name: str, count: int) -> None:
    if not isinstance(count, int) or count < 1:
        raise OptionError(f"{name} is {count!r}. Give a whole number, 1 or more.")
