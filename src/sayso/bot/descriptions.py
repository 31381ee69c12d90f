"""A bot's descriptions: adding them to `intents.yml`, and following its intents' names."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from sayso.corpus import Corpus
from sayso.errors import DataError
from sayso.formats.descriptions import intents_text, read_fulfilments, read_intents, read_priority
from sayso.formats.files import read_text, replacing
from sayso.formats.intent_names import respellings
from sayso.utterance import Utterance

log = logging.getLogger("sayso")


def add_descriptions(path: Path, corpus: Corpus) -> None:
    """The file is somebody's work, so what it holds stands, and new intents go at its end."""
    if not (descriptions := corpus.descriptions):
        return
    text, old = (read_text(path), read_intents(path)) if path.exists() else ("", {})
    spellings, new = respellings(descriptions.keys(), old), {}
    for written, words in descriptions.items():
        if (intent := spellings.get(written, written)) not in old:
            new[written] = intent
        elif words not in ("", old[intent]):
            log.warning("%s: `%s` keeps the description that it has there.", path, intent)
        if intent in old and written in corpus.priority and intent not in read_priority(path):
            log.warning("%s: `%s` gets no priority until you give it one there.", path, intent)
        served = corpus.fulfilments.get(written)
        if intent in old and served and served != read_fulfilments(path).get(intent):
            log.warning("%s: `%s` is still served as it says there.", path, intent)
    if not new:
        return
    added = intents_text(corpus, new)
    with replacing(path) as temporary:
        temporary.write_text(f"{text.rstrip()}\n{added}".lstrip("\n"), "utf-8")
        try:
            read_intents(temporary)
        except DataError:
            cause = "nothing can be added at its end. Start a line with each intent's name."
            raise DataError(cause, str(path)) from None
    log.info("Added %d intent%s to %s.", len(new), "s" * (len(new) > 1), path)


def as_rows(descriptions: Mapping[str, str]) -> list[Utterance]:
    """So that they are renamed and respelled just as examples are."""
    return [Utterance(words, intent) for intent, words in descriptions.items()]


def from_rows(rows: Iterable[Utterance]) -> dict[str, str]:
    """Merged intents have all their descriptions, and a retired one has none."""
    merged: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for row in rows:
        if isinstance(row.intent, str):
            merged[row.intent][row.text] = None
    return {intent: "; ".join(filter(None, words)) for intent, words in merged.items()}
