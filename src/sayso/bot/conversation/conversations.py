"""Serves each turn of a conversation once, whichever replica gets it and however often."""

import logging
import secrets
import time
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import date
from functools import cached_property

from sayso.bot.access import Access
from sayso.bot.conversation.deadline import within
from sayso.bot.conversation.hints import Hints
from sayso.bot.conversation.learning import LiveUnderstanding, unlearn
from sayso.bot.conversation.posting import post
from sayso.bot.conversation.scripts import ScriptFile
from sayso.bot.conversation.steps import (
    BotTurn,
    Seal,
    ServedTurn,
    bookmark_of,
    digest_of,
    from_bookmark,
)
from sayso.bot.live import Replica
from sayso.bot.store import dialogues
from sayso.bot.store.turns import LONGEST_DIALOGUE
from sayso.dialogue import DialogueState, FilledRequest, Prompter, take_turn
from sayso.errors import ConflictError, StoreError
from sayso.utterance import Utterance, as_given

_STORE_PATIENCE = 2  # seconds, for a turn that can do without the store
_GRACE, _POLL = 2, 0.05  # seconds

log = logging.getLogger("sayso")


class Conversations:
    """What the turns of all calls share."""

    def __init__(self, replica: Replica, access: Access) -> None:
        self.replica, self.access = replica, access
        self.script, self.hints = ScriptFile(replica.bot), Hints()

    @cached_property
    def seal(self) -> Seal:
        return Seal(self.access.admin_token)

    def answer(self, row: Utterance, key: str, bookmark: str | None) -> BotTurn:
        while (answer := _Attempt(self, row, key, bookmark).run()) is None:
            time.sleep(_POLL)
        return answer


class _Attempt:
    """One try at a turn. No lock is held while it thinks or posts, so another may come first."""

    def __init__(
        self, shared: Conversations, row: Utterance, key: str, bookmark: str | None
    ) -> None:
        self._shared, self._row, self._key, self._bookmark = shared, row, key, bookmark
        self._bot, self._dialogue = shared.replica.bot, row.dialogue or ""
        self._live, self._script = shared.replica.answering(), shared.script.current()
        self._understanding = LiveUnderstanding(self._live)
        self._served: list[ServedTurn] = []
        self._revision, self._readable, self._storing = 0, True, True

    def run(self) -> BotTurn | None:
        """None if it has to be tried again."""
        self._load()
        served, row, heard = self._served, self._row, digest_of(self._row, self._key)
        if served and served[-1].state.step == "post":
            return self._post() if time.time() > served[-1].post_until and self._claim() else None
        number = self._number(heard)
        before = [turn for turn in served if turn.number < number]
        later = served[len(before) :]
        if later and later[0].number == number and later[0].heard == heard:
            return self._reply(later[0], retry=True)
        if any(turn.post_key for turn in later):
            if len(later) > 1:
                raise ConflictError(f"turn {number} cannot be changed: a request has been posted.")
            return self._reply(later[0], retry=True)
        prompter = self._prompter(state := self._state_before(number, before))
        was_over = prompter.state.step == "over"
        if state is None or (len(before) >= LONGEST_DIALOGUE and not was_over):
            prompter.hand_over()
        else:
            take_turn(prompter, replace(row, id=None, turn=number), self._key)
        turn = ServedTurn(number, row.id, heard, prompter.state, prompter.words(), prompter.done)
        turn.lessons = self._understanding.lessons()
        if was_over:
            return self._reply(turn)
        self._served = [*before, turn]
        if not self._claim(later, teach=True):
            return None
        if not self._storing and turn.state.step != "over" and not bookmark_of(turn):
            prompter.sentences.clear()
            prompter.hand_over()
            turn.say = prompter.words()
        return self._post()

    def _number(self, heard: str) -> int:
        served, row = self._served, self._row
        if named := next((turn for turn in served if row.id and turn.id == row.id), None):
            if named.heard != heard:
                raise ConflictError(
                    f"the id {row.id!r} already names another turn. Give each its own, or none."
                )
            return named.number
        if row.turn is not None:
            return row.turn
        return served[-1].number + 1 if served else 0

    def _state_before(self, number: int, before: Sequence[ServedTurn]) -> DialogueState | None:
        """None if it is lost."""
        if (
            self._bookmark is not None
            and number
            and not (before and before[-1].number == number - 1)
        ):
            return from_bookmark(self._bookmark)
        if before:
            return deepcopy(before[-1].state)
        return DialogueState() if self._readable else None

    def _prompter(self, state: DialogueState | None) -> Prompter:
        today = self._row.time.date() if self._row.time else date.today()
        return Prompter(self._script, self._understanding, state or DialogueState(), today)

    def _post(self) -> BotTurn:
        """Make the posts that the last turn has led to, if any. Each is in the store before."""
        turn, seconds = self._served[-1], self._bot.settings.conversation.post_seconds
        while turn.state.step == "post":
            prompter, reply = self._prompter(turn.state), None
            fulfilment, form = prompter.fulfilment(prompter.current.intent), prompter.form()
            if self._storing and fulfilment and fulfilment.post and not form.missing():
                request = {"intent": form.request.intent, "slots": form.filled()}
                body = {**request, "dialogue": as_given(self._row.dialogue)}
                secret = self._shared.access.post_secret
                reply = post(fulfilment, body, turn.post_key or "", secret, seconds)
            prompter.sentences.append(turn.say)
            prompter.posted(reply)
            turn.say, turn.done = prompter.words(), turn.done + prompter.done
            turn.post_until = 0
            if not self._claim():
                self._storing = False  # the dialogue was erased meanwhile, or taken over
        return self._reply(turn)

    def _claim(self, superseded: Sequence[ServedTurn] = (), teach: bool = False) -> bool:
        """Write the turns served, unless the dialogue has moved on since it was read."""
        turn = self._served[-1]
        if turn.state.step == "post":
            if not turn.post_until:  # or else it is the same post, left by a process that died
                turn.post_key = f"post_{secrets.token_hex(16)}"
            turn.post_until = time.time() + self._bot.settings.conversation.post_seconds + _GRACE
        sealed, revision = self._shared.seal.close(self._served), self._revision

        def write() -> bool:
            with self._bot.store.writing() as connection:
                if not dialogues.save(connection, self._dialogue, sealed, revision):
                    return False
                for old in reversed(superseded):
                    unlearn(connection, old.lessons, old.number)
                if teach:
                    self._understanding.write(connection, turn.number)
                return True

        if (written := self._try(write)) and teach and turn.lessons.answers:
            self._shared.replica.take_in_answer()
        self._revision += 1
        return written is not False

    def _load(self) -> None:
        def read() -> dialogues.Sealed:
            with self._bot.store.reading() as connection:
                return dialogues.load(connection, self._dialogue)

        self._revision, content = self._try(read) or dialogues.Sealed()
        if (served := self._shared.seal.open(content) if content else []) is None:
            log.warning("A call cannot be read here. Give all replicas one SAYSO_ADMIN_TOKEN.")
        self._served, self._readable = served or [], served is not None

    def _try[Result](self, work: Callable[[], Result]) -> Result | None:
        """Only a client that carries bookmarks can go on without the store."""
        if self._bookmark is None:
            return work()
        try:
            return within(_STORE_PATIENCE, work) if self._storing else None
        except (StoreError, TimeoutError) as error:
            log.warning(
                "A caller's answer was not kept: %s", str(error) or "the store is too slow."
            )
            self._storing = False
            return None

    def _reply(self, turn: ServedTurn, retry: bool = False) -> BotTurn:
        state = turn.state
        unserved = state.requests if state.transfer else []
        return BotTurn(
            turn.say,
            state.expects,
            tuple(turn.done),
            state.transfer,
            tuple(FilledRequest(request.intent, request.slots()) for request in unserved),
            state.briefing,
            self._shared.hints.of(self._prompter(state), self._live.number),
            turn.number,
            retry,
            self._understanding.decision,
            self._storing,
            bookmark_of(turn),
        )
