"""Making a bot's folder, and bringing past traffic into its store."""

import json
import logging
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from sqlalchemy import Connection

from sayso.bot.descriptions import add_descriptions
from sayso.bot.folder import EXAMPLES, INTENTS, PRIVATE, RULES, SETTINGS, VALUES, BotFolder
from sayso.bot.masking import masked_examples
from sayso.bot.recognition import recogniser
from sayso.bot.spellings import as_known
from sayso.bot.store import answers, labels, queue, renames, turns
from sayso.bot.store.turns import Stored
from sayso.corpus import Concept, Corpus
from sayso.errors import DataError, OptionError
from sayso.formats import write
from sayso.formats.dictionary import read_dictionary
from sayso.formats.files import PathLike
from sayso.formats.language import settle_language
from sayso.formats.rows import concept_to_row
from sayso.masking import Masker
from sayso.progress import track
from sayso.rules import read_rules
from sayso.speech.recogniser import is_unheard
from sayso.threads import chunks
from sayso.utterance import Unknown, Utterance

_AT_ONCE = 500

log = logging.getLogger("sayso")


def create(
    folder: PathLike,
    corpus: Corpus,
    *,
    language: str | None = None,
    encoder: str | None = None,
    rules: PathLike | None = None,
    values: PathLike | None = None,
    masked_slots: Sequence[str] = (),
) -> BotFolder:
    """Labelled rows become the bot's examples, and the rest go to the store. Both are masked."""
    folder = Path(folder)
    _check_free(folder)
    source = read_rules(rules) if rules else None
    concepts = [*corpus.concepts, *(read_dictionary(values) if values else ())]
    of_rules = source.language if source else None
    if not (corpus or corpus.descriptions or language or corpus.language or of_rules):
        raise OptionError("there are no rows to tell the language from. Give --language.")
    language = settle_language(language, corpus, of_rules).tag
    listed = _listed(concepts)
    known = [row for row in corpus if row.known]
    lists = [*concepts, *(source.concepts if source else ())]
    masker = Masker.of(language, known, lists, source.files if source else (), masked_slots)
    known = masked_examples(known, masker)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        add_descriptions(folder / INTENTS, corpus)
        for name in EXAMPLES, RULES:
            (folder / name).mkdir(exist_ok=True)
        rest = tuple(concept for concept in concepts if concept.name not in listed)
        write(Corpus(tuple(known), concepts=rest), folder / EXAMPLES / "examples.jsonl")
        if listed:
            text = yaml.safe_dump(listed, allow_unicode=True, sort_keys=False)
            (folder / VALUES).write_text(text, "utf-8")
        for name, text in source.files if source else ():
            (folder / RULES / Path(name).with_suffix(".txt")).write_text(text, "utf-8")
        with (folder / ".gitignore").open("a") as ignored:
            ignored.write(f"\n{PRIVATE}/\n")
        (folder / SETTINGS).write_text(_settings(language, encoder, masked_slots), "utf-8")
    except OSError as error:
        raise DataError(f"cannot write in it: {error.strerror}.", str(folder)) from None
    bot = BotFolder(folder)
    add_traffic(bot, [row for row in corpus if not row.known])
    return bot


def _check_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise OptionError(f"{folder} is a file. Give a new folder for the bot.")
    for name in SETTINGS, EXAMPLES, VALUES, RULES, PRIVATE:
        if (folder / name).exists():
            raise OptionError(
                f"{folder} already has {name}, so it is left alone. Give a new folder, "
                "or add rows to a bot with `sayso import`."
            )


def _listed(concepts: Sequence[Concept]) -> dict[str, Any]:
    """What a dictionary file can hold: concepts that are not empty, and named once."""
    named = Counter(concept.name for concept in concepts)
    return {
        concept.name: {k: v for k, v in concept_to_row(concept).items() if k != "name"}
        for concept in concepts
        if named[concept.name] == 1 and (concept.values or concept.patterns or concept.type)
    }


def _settings(language: str, encoder: str | None, masked_slots: Sequence[str]) -> str:
    if encoder and Path(encoder).is_dir():
        encoder = str(Path(encoder).resolve())
    chosen = f"encoder = {json.dumps(encoder, ensure_ascii=False)}\n" if encoder else ""
    training = (
        chosen + "# error_budget = 0.03      # the share of accepted turns that may be wrong\n"
    )
    template = Path(__file__).with_name(SETTINGS).read_text("utf-8")
    named = json.dumps(list(masked_slots), ensure_ascii=False)
    privacy = f"masked_slots = {named}" if masked_slots else '# masked_slots = ["name"]'
    return template.format(language=json.dumps(language), training=training, privacy=privacy)


def add_corpus(bot: BotFolder, corpus: Corpus) -> int:
    """As `add_traffic`, and its descriptions go to `INTENTS`."""
    added = add_traffic(bot, corpus.rows)
    add_descriptions(bot.folder / INTENTS, corpus)
    return added


def add_traffic(bot: BotFolder, rows: Sequence[Utterance]) -> int:
    """Store rows as turns, with their answers and labels. Returns how many turns are new.

    Giving the same rows again adds nothing, and a row from `export` finds its own turn.
    """
    if bare := next((row for row in rows if row.slots and not row.labelled), None):
        raise DataError(f"slots with no intent belong in the bot's {EXAMPLES} folder.", bare.place)
    rows = as_known(bot, rows)
    if any(map(is_unheard, rows)):
        from sayso.training.evidence import as_corpus

        rows = as_corpus(Corpus(rows), bot.language, recogniser(bot, {}, bot.scratch)).rows
    seen: Counter[str] = Counter()
    now, added, masker = time.time(), 0, bot.masker()

    def turn_of(row: Utterance, name: str | None) -> turns.MaskedTurn:
        turn = turns.MaskedTurn.of(row, masker, _moment(row, now))
        if name is None or len(name) > turns.LONGEST_NAME:
            seen[first := turn.derived_id(row.time)] += 1
            name = turn.derived_id(row.time, seen[first]) if seen[first] > 1 else first
        return turn.named(name)

    parts = chunks(rows, _AT_ONCE)
    for part in track(parts, "Storing", len(parts)):
        new = [turn_of(row, row.id) for row in part]
        with bot.store.writing() as connection:
            results = turns.keep(connection, new)
            # Ids such as 1, 2, 3 recur from file to file.
            if clashes := [at for at, kept in enumerate(results) if isinstance(kept, Exception)]:
                for at in clashes:
                    new[at] = turn_of(part[at], None)
                results += turns.keep(connection, [new[at] for at in clashes])
            added += results.count(None)
            queue.ask_for_more(connection)
            names = [turn.values["id"] for turn in new]
            known = [at for at, row in enumerate(part) if row.feedback or row.labelled]
            if stored := turns.find_all(connection, [names[at] for at in known]):
                pairs = [(turn, part[at]) for turn, at in zip(stored, known, strict=True)]
                _add_answers(connection, pairs)
                _add_labels(connection, pairs, masker)
    return added


def _add_answers(connection: Connection, pairs: Sequence[tuple[Stored, Utterance]]) -> None:
    """What the store already knows may be newer than the file, so it stands."""
    earlier = answers.of_turns(connection, [turn.seq for turn, _ in pairs])
    answered = {(seq, answer.proposed) for seq, stored in earlier.items() for answer in stored}
    given = []
    for turn, row in pairs:
        fresh = [said for said in row.feedback if (turn.seq, said.proposed) not in answered]
        answered.update((turn.seq, said.proposed) for said in fresh)
        given += [answers.CallerAnswer(turn, said) for said in fresh]
    answers.record(connection, given)


def _add_labels(
    connection: Connection, pairs: Sequence[tuple[Stored, Utterance]], masker: Masker
) -> None:
    """As with answers, a label that a turn already has stands."""
    names, given = renames.read(connection), []
    olds = labels.of_turns(connection, [turn.seq for turn, _ in pairs])
    kept = {seq: names.intent_of(old) for seq, old in olds.items()}
    for turn, row in pairs:
        if isinstance(row.intent, Unknown):
            continue
        if turn.seq not in kept:
            kept[turn.seq] = names.follow(row.intent)
            given.append((turn, labels.TurnLabel(row.intent, row.slots, _labeller(row.extra))))
        elif names.follow(row.intent) != kept[turn.seq]:
            log.warning("%s: the turn keeps the label that it has, %s.", row.place, kept[turn.seq])
    labels.put(connection, given, masker)


def _moment(row: Utterance, now: float) -> float:
    return now if row.seconds is None else min(max(row.seconds, 0), now)


def _labeller(extra: Mapping[str, Any]) -> str | None:
    return name if isinstance(name := extra.get("labeller"), str) else None
