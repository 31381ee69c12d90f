"""A bot's folder: plain files for git, and a private subfolder for all that callers said."""

import hashlib
import os
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from sayso.bot.descriptions import as_rows
from sayso.bot.settings import read_settings
from sayso.bot.store import Store, transfer
from sayso.corpus import Concept, Corpus
from sayso.errors import ConflictError, DataError, OptionError, SaysoError
from sayso.formats import read
from sayso.formats.descriptions import read_fulfilments, read_intents, read_priority
from sayso.formats.dictionary import TYPES, read_dictionary
from sayso.formats.files import PathLike
from sayso.formats.language import stated_language
from sayso.masking import Masker
from sayso.rules import read_rules
from sayso.utterance import Utterance

SETTINGS, VALUES, INTENTS = "settings.toml", "values.yml", "intents.yml"
EXAMPLES, RULES, TESTS, PRIVATE = "examples", "rules", "tests", ".sayso"
STORE, LIVE_RECORD = "store.sqlite", "live.json"
_FETCH = 60  # seconds


class Outline(NamedTuple):
    """The examples that have an intent, the names of the slots, and the descriptions."""

    rows: list[Utterance]
    slots: set[str]
    described: list[Utterance]

    @classmethod
    def of(cls, rows: Corpus) -> Outline:
        slots = {slot.name for row in rows for slot in row.slots or ()}
        return cls([row for row in rows if row.intent], slots, as_rows(rows.descriptions))


class BotFolder:
    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)
        if not (self.folder / SETTINGS).is_file():
            cause = f"this is not a bot: it has no {SETTINGS}. Make one with `sayso init`."
            raise DataError(cause, str(folder))
        self.settings = read_settings(self.folder / SETTINGS)
        self.name = self.folder.resolve().name
        self._outline, self._outlined = Outline.of(Corpus(())), list[tuple[Path, int]]()
        self._masker = Masker(self.language, slots=frozenset(self.settings.privacy.masked_slots))
        self._masker_stamps = list[tuple[Path, int]]()

    @property
    def language(self) -> str:
        return self.settings.base_language

    @cached_property
    def private(self) -> Path:
        """Made on first use, since a clone has none. It keeps itself out of git."""
        folder = self.folder.resolve() / PRIVATE
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            if not (folder / ".gitignore").exists():
                (folder / ".gitignore").write_text("*\n")
        except OSError as error:
            raise DataError(f"cannot write in it: {error.strerror}.", str(self.folder)) from None
        return folder

    @cached_property
    def store(self) -> Store:
        url = os.environ.get("SAYSO_DATABASE_URL") or self.settings.store.url
        return Store(url or self.private / STORE)

    @property
    def scratch(self) -> Path:
        """For the holder of `Store.working`: cached vectors, and files on their way."""
        return self.private / "scratch"

    @property
    def copies(self) -> Path:
        """This replica's copy of the live version, so that it can start with the store down."""
        return self.private / "live"

    def keep_copies(self, digests: Collection[str]) -> None:
        """Any other may hold what has since been erased."""
        for path in self.copies.glob("*"):
            with suppress(FileNotFoundError):
                # A hidden file is still being fetched, unless a crash left it.
                arriving = path.name[0] == "." and time.time() - path.stat().st_mtime < _FETCH
                if path.name not in (LIVE_RECORD, *digests) and not arriving:
                    path.unlink()

    def drop_scratch(self, erasures: int) -> None:
        """Start afresh if a turn was erased, on any replica, since it was filled."""
        if self.scratch_is_stale(erasures):
            shutil.rmtree(self.scratch, ignore_errors=True)
            self.scratch.mkdir(exist_ok=True)
            (self.scratch / f"erasures-{erasures}").touch()

    def scratch_is_stale(self, erasures: int) -> bool:
        return not (self.scratch / f"erasures-{erasures}").exists()

    def check_listens(self) -> None:
        if self.settings.speech is None:
            raise ConflictError("this bot does not listen. Add a [speech] section to its settings.")

    def move_store(self) -> Path:
        """From the SQLite file, which is returned, into the database that is now set."""
        if self.store.file:
            raise OptionError(
                "first set SAYSO_DATABASE_URL, or `url` under [store] in the settings."
            )
        if not (file := self.private / STORE).is_file():
            raise ConflictError(f"{self.folder} has no SQLite store to move.")
        transfer.move(file, self.store)
        return file

    def close(self) -> None:
        if "store" in vars(self):  # or closing would make one
            self.store.close()

    def examples(self) -> Corpus:
        """With the descriptions in `INTENTS`, which outrank any among the examples."""
        corpus, path = self._rows_in(self.folder / EXAMPLES), self.folder / INTENTS
        descriptions = dict(corpus.descriptions)
        for intent, words in read_intents(path).items() if path.is_file() else ():
            descriptions[intent] = words or descriptions.get(intent, "")
        priority = (*corpus.priority, *(read_priority(path) if path.is_file() else ()))
        concepts = (*self._implied_concepts(corpus), *corpus.concepts)
        return replace(corpus, descriptions=descriptions, priority=priority, concepts=concepts)

    def _implied_concepts(self, examples: Corpus) -> list[Concept]:
        """A slot to collect that is named after a spoken type has that type, by default."""
        path, values = self.folder / INTENTS, self.folder / VALUES
        served = read_fulfilments(path).values() if path.is_file() else ()
        if not (names := {name for each in served for name in each.collect} & set(TYPES)):
            return []
        for concept in *examples.concepts, *(read_dictionary(values) if values.is_file() else ()):
            names -= {concept.name, *concept.slots}
        return [Concept(name, type=name) for name in sorted(names)]

    def tests(self) -> Corpus:
        return self._rows_in(self.folder / TESTS)

    def _rows_in(self, folder: Path) -> Corpus:
        if not any(path.stat().st_size for path in _files(folder)):
            return Corpus((), self.settings.language)
        # Every file counts, whatever its name, and spellings are settled against the store.
        corpus = read(folder, language=self.language, split="all", intents=None)
        return replace(corpus, language=stated_language(self.settings.language, corpus.language))

    def outline(self) -> Outline:
        """Of the examples as they last read without a fault; they are read again on a change."""
        if (stamps := self.stamps()) != self._outlined:
            with suppress(SaysoError):
                self._outline = Outline.of(self.examples())
            self._outlined = stamps
        return self._outline

    def masker(self) -> Masker:
        """It knows the numbers in the bot's own files, which are read again on a change."""
        if (stamps := self.stamps()) != self._masker_stamps:
            with suppress(SaysoError):  # with a slip in a file, more is masked
                self._masker = self._read_masker()
            self._masker_stamps = stamps
        return self._masker

    def _read_masker(self) -> Masker:
        examples, options = self.examples(), self.options()
        source = read_rules(options["rules"]) if "rules" in options else None
        listed = read_dictionary(options["values"]) if "values" in options else ()
        concepts = [*examples.concepts, *listed]
        files = source.files if source else ()
        return Masker.of(self.language, examples, concepts, files, self._masker.slots)

    def stamps(self) -> list[tuple[Path, int]]:
        return [(path, path.stat().st_mtime_ns) for path in self.source_files()]

    def options(self) -> dict[str, Any]:
        """The keyword arguments for `train` and `select`."""
        options = dict(self.settings.training)
        if (self.folder / options.get("encoder", "none")).is_dir():
            options["encoder"] = self.folder / options["encoder"]
        for key, name in ("values", VALUES), ("rules", RULES):
            if _files(self.folder / name):
                options[key] = self.folder / name
        return options | {"language": self.settings.language}

    def source_files(self) -> list[Path]:
        """All that a version depends on, besides the store. Value lists may lie beside `VALUES`."""
        lists = sorted(path for path in self.folder.glob("*.[ct]sv") if path.is_file())
        names = EXAMPLES, INTENTS, VALUES, RULES, TESTS
        if self.settings.speech and self.settings.speech.dictionary:
            lists += _files(self.folder / self.settings.speech.dictionary)
        return [*lists, *(path for name in names for path in _files(self.folder / name))]

    def sources(self) -> str:
        """A digest that changes with the files and the settings that training reads."""
        read_by_training = self.settings.model_dump_json(include={"language", "training", "speech"})
        digest = hashlib.sha256(read_by_training.encode())
        digest.update(" ".join(self.settings.privacy.masked_slots).encode())
        for path in self.source_files():
            digest.update(b"test" * path.is_relative_to(self.folder / TESTS))  # it may have moved
            digest.update(path.name.encode(errors="replace"))
            digest.update(hashlib.sha256(path.read_bytes()).digest())
        return digest.hexdigest()[:16]


def _files(path: Path) -> list[Path]:
    found = [path] if path.is_file() else sorted(path.rglob("[!.]*"))
    return [file for file in found if file.is_file()]
