"""`sayso.Bot`: all that can be done to a bot. Each method hands over to the module for its job."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Self

from sayso.bot import creation, feedback, jobs, labels
from sayso.bot.access import Access
from sayso.bot.arguments import Id, Rows, check_count, check_keys, check_storable, corpus_of, id_of
from sayso.bot.budget.status import Budget
from sayso.bot.clusters import Clusters
from sayso.bot.conversation.conversations import Conversations
from sayso.bot.conversation.steps import BotTurn
from sayso.bot.feedback import Receipt, YesOrNo
from sayso.bot.folder import BotFolder
from sayso.bot.intents import Intents
from sayso.bot.labels import Label, LabelReceipt, Slots
from sayso.bot.live import LiveVersion, Replica
from sayso.bot.overview import History, Overview, history_of, overview_of
from sayso.bot.queue import Queue
from sayso.bot.recognition import Listener, sphinx_files
from sayso.bot.settings import BotSettings
from sayso.bot.store import counters, erasure, evidence, versions
from sayso.bot.supervisor import Supervisor
from sayso.bot.traffic import Answer, Traffic, answer_all
from sayso.bot.upkeep import Upkeep
from sayso.bot.versions import Version, Versions
from sayso.corpus import Corpus
from sayso.dialogue import Outcome, Script
from sayso.errors import OptionError, SaysoError
from sayso.formats.files import PathLike
from sayso.formats.rows import to_utterance
from sayso.formats.turn_context import with_context
from sayso.model.inputs import Item, as_rows, checked
from sayso.options import checks_arguments
from sayso.utterance import Utterance


class Bot:
    """A bot's folder, opened. Threads can share one, and processes can each open their own."""

    folder: Path
    name: str
    language: str
    settings: BotSettings
    queue: Queue
    clusters: Clusters
    intents: Intents
    versions: Versions
    traffic: Traffic
    access: Access
    supervisor: Supervisor

    @checks_arguments
    def __init__(self, folder: PathLike) -> None:
        self._bot = bot = BotFolder(folder)
        self._replica = replica = Replica(bot)
        self._upkeep, self._listener = Upkeep(bot), Listener()
        self.folder, self.name = bot.folder, bot.name
        self.language, self.settings = bot.language, bot.settings
        self.queue, self.clusters = Queue(replica), Clusters(bot)
        self.intents, self.versions = Intents(replica), Versions(bot)
        self.traffic, self.access = Traffic(replica), Access(bot)
        self.supervisor = Supervisor(replica, self.traffic, self._upkeep)
        self._conversations = Conversations(replica, self.access)

    @classmethod
    @checks_arguments
    def create(
        cls,
        folder: PathLike,
        data: Rows = (),
        *,
        language: str | None = None,
        encoder: PathLike | None = None,
        rules: PathLike | None = None,
        values: PathLike | None = None,
        masked_slots: Collection[str] = (),
    ) -> Self:
        """Make a bot. Labelled rows become its examples, and the rest its traffic."""
        creation.create(
            folder,
            corpus_of(data, language, respelt=True),
            language=language,
            encoder=os.fspath(encoder) if encoder else None,
            rules=rules,
            values=values,
            masked_slots=[masked_slots] if isinstance(masked_slots, str) else list(masked_slots),
        ).store.close()
        return cls(folder)

    @checks_arguments
    def close(self) -> None:
        """Stop the supervisor, and close the connections to the store."""
        self.supervisor.stop()
        self._bot.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Bot({str(self.folder)!r})"

    # Answering

    @property
    def live(self) -> LiveVersion | None:
        """The version that answers, whichever process promoted it."""
        return live.public if (live := self._replica.live()) else None

    @checks_arguments
    def parse(
        self,
        item: Item,
        *,
        state: str | None = None,
        dialogue: Id | None = None,
        turn: int | None = None,
        time: datetime | str | None = None,
        id: Id | None = None,
        allowed_intents: Collection[str] | None = None,
        caller_values: Mapping[str, Any] | None = None,
    ) -> Answer:
        """Say what a turn means, and keep it. With an `id`, a retry is not counted twice."""
        known = {"state": state, "dialogue": dialogue, "turn": turn, "time": time, "id": id}
        row = with_context(_with(to_utterance(item), known), allowed_intents, caller_values)
        return answer_all(self.traffic, [row])[0]

    @checks_arguments
    def parse_many(self, items: Iterable[Item]) -> list[Answer]:
        """The same for many texts or rows, which are kept all or none."""
        return answer_all(self.traffic, as_rows(checked(items)))

    @checks_arguments
    def parse_audio(
        self,
        recording: bytes | PathLike,
        *,
        state: str | None = None,
        dialogue: Id | None = None,
        turn: int | None = None,
        id: Id | None = None,
    ) -> tuple[str, Answer]:
        """The words heard in one turn's recording, and the answer to them."""
        self._replica.answering()
        heard, audio = self._listener.hear(self.recogniser_files(), recording)
        row = _with(heard, {"state": state, "dialogue": dialogue, "turn": turn, "id": id})
        return row.text, answer_all(self.traffic, [row], [audio])[0]

    @checks_arguments
    def recogniser_files(self) -> tuple[Path | None, Path | None, Path | None]:
        """The arguments of `sayso.speech.Sphinx` that go with the live version."""
        self._bot.check_listens()
        (acoustics, words), live = sphinx_files(self._bot), self.live
        return acoustics, live.language_model if live else None, words

    # Conversing

    @property
    def script(self) -> Script:
        """What the bot says and does, from its settings and the last sound `intents.yml`."""
        return self._conversations.script.current()

    @checks_arguments
    def converse(
        self,
        dialogue: Id,
        item: Item = "",
        *,
        key: str | None = None,
        turn: int | None = None,
        time: datetime | str | None = None,
        id: Id | None = None,
        bookmark: str | None = None,
    ) -> BotTurn:
        """Take the caller's words or `key`, and say what the bot says next. No words are silence.

        With a `turn` or an `id`, a retry is not served twice. Other words under the same `turn`
        supersede it. Give the last answer's `bookmark`, and calls are routed with the store down.
        """
        known = {"dialogue": dialogue, "turn": turn, "time": time, "id": id}
        row = _with(to_utterance(item), known)
        check_storable(row.dialogue, "dialogue")
        check_count(row.turn or None, "turn")
        check_keys(key, row)
        return self._conversations.answer(row, key or "", bookmark)

    # Evidence

    @checks_arguments
    def feedback(
        self,
        id: Id,
        answer: YesOrNo | None = None,
        *,
        text: str | None = None,
        outcome: Outcome | None = None,
        proposed: str | None = None,
    ) -> Receipt:
        """Record a yes or no to a turn's proposal, the caller's spoken reply, or an outcome."""
        return feedback.give(self._replica, id_of(id, "id"), answer, text, outcome, proposed)

    @checks_arguments
    def end_dialogue(self, dialogue: Id, outcome: Literal["completed", "hung_up"]) -> int:
        """Record the implicit answers that a dialogue's ending implies, and count the new ones."""
        with self._bot.store.writing() as connection:
            return feedback.ending(connection, id_of(dialogue, "dialogue"), outcome, self.language)

    @checks_arguments
    def label(
        self, id: Id, intent: str | None, *, slots: Slots | None = None, labeller: str | None = None
    ) -> LabelReceipt:
        """Label a turn, replacing any label that it has. None is a reject."""
        return labels.put_one(self._replica, Label(id, intent, slots, labeller))

    @checks_arguments
    def label_many(self, given: Collection[Label]) -> int:
        """Label all of these turns, or none. Returns how many labels are new."""
        return labels.put(self._replica, list(given))[2]

    @checks_arguments
    def label_dialogue(
        self,
        dialogue: Id,
        intent: str | None,
        *,
        turn: int | None = None,
        slots: Slots | None = None,
        labeller: str | None = None,
    ) -> LabelReceipt:
        """Label a call after the fact: its `turn`, or else the one that fits the intent best."""
        return labels.put_on_dialogue(self._replica, Label(dialogue, intent, slots, labeller), turn)

    @checks_arguments
    def unlabel(self, *ids: Id) -> int:
        """Take labels back. Returns how many of the turns had one."""
        return labels.remove(self._replica, ids)

    @checks_arguments
    def add_traffic(self, data: Rows) -> int:
        """Store past turns, with their answers and labels. Returns how many are new."""
        return creation.add_corpus(self._bot, corpus_of(data, self.language, respelt=False))

    # Learning

    @checks_arguments
    def retrain(self) -> Version:
        """Train a version now. It goes live if it passes the gate."""
        version = self.versions.find(jobs.do_now(self._bot, "retrain") or 0)
        if version.status == "failed":
            raise SaysoError(version.reason)
        self._replica.catch_up()
        return version

    @checks_arguments
    def request_retraining(self) -> None:
        """Leave it to a supervisor, or to `maintain`, in any process."""
        with self._bot.store.writing() as connection:
            counters.add(connection, "requested")

    @checks_arguments
    def survey(self) -> None:
        """Choose the labelling queue anew, and look for clusters."""
        jobs.do_now(self._bot, "survey")

    @checks_arguments
    def maintain(self) -> list[jobs.Job]:
        """Do here and now all that a served bot does by itself. Returns the jobs that were due."""
        self._upkeep.run(self._replica.follow())
        done = jobs.do_due(self._bot)
        self._replica.catch_up()
        return done

    @checks_arguments
    def promote(self, number: int | None = None) -> Version:
        """Make a version live, whatever the gate said. By default, the newest that waits."""
        check_count(number, "number")
        with self._bot.store.writing() as connection:
            number = int(number or versions.next_in_line(connection))
            versions.promote(connection, number)
        self._replica.catch_up()
        return self.versions.find(number)

    @checks_arguments
    def rollback(self, to: int | None = None) -> Version:
        """Go back one version, or `to` another. New versions then wait for `promote`."""
        check_count(to, "to")
        with self._bot.store.writing() as connection:
            number = versions.roll_back(connection, to=to and int(to)).number
        self._replica.catch_up()
        return self.versions.find(number)

    # Its data

    @checks_arguments
    def budget(self) -> Budget:
        """How the error budget stands, with the measured error of accepted turns."""
        return self._replica.budget()

    @checks_arguments
    def overview(self) -> Overview:
        return overview_of(self._bot)

    @checks_arguments
    def history(self, days: int = 30) -> History:
        check_count(days, "days", 366)
        return history_of(self._bot, days)

    @checks_arguments
    def examples(self) -> Corpus:
        """The rows in the folder `examples`, as they are written there."""
        return self._bot.examples()

    @checks_arguments
    def export(self) -> Iterator[dict[str, Any]]:
        """Every stored turn, oldest first, as rows that `train` reads."""
        return evidence.export(self._bot.store)

    @checks_arguments
    def erase(
        self,
        *,
        turn: Id | None = None,
        dialogue: Id | None = None,
        before: datetime | None = None,
        sweep: bool = True,
    ) -> int:
        """Erase turns, and count them. `before` is in UTC unless it says otherwise.

        With `sweep=False`, clearing the models and caches is left to a supervisor or `maintain`.
        """
        store = self._bot.store
        if [turn, dialogue, before].count(None) != 2:
            raise OptionError("give just one of `turn`, `dialogue` and `before`.")
        if before is not None:
            moment = before.replace(tzinfo=before.tzinfo or UTC).timestamp()
            count = erasure.erase_before(store, moment)
        elif turn is not None:
            count = erasure.erase_turn(store, id_of(turn, "turn"))
        elif dialogue is not None:
            count = erasure.erase_dialogue(store, id_of(dialogue, "dialogue"))
        if sweep:
            jobs.do_now(self._bot, "sweep")
        self._replica.catch_up()
        return count

    @checks_arguments
    def move_store(self) -> tuple[Path, str]:
        """Move the SQLite store into the PostgreSQL database that is now set. Returns both."""
        return self._bot.move_store(), self._bot.store.name


def _with(row: Utterance, known: dict[str, Any]) -> Utterance:
    if not (given := {key: value for key, value in known.items() if value is not None}):
        return row
    typed = to_utterance({"text": "", **given})
    return replace(row, **{key: getattr(typed, key) for key in given})
