"""The caller's side of a turn: what their words or keys do to the conversation."""

import functools
import operator
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Final

from sayso.dialogue.acts import find_act, read_act
from sayso.dialogue.filling import is_guess
from sayso.dialogue.prompting import Prompter
from sayso.dialogue.state import OpenRequest
from sayso.features import name_as_words, tokenize
from sayso.parse import Parse, Request
from sayso.utterance import Feedback, Slot, Utterance
from sayso.values.replies import Reply, read_reply
from sayso.values.reply_patterns import reads_replies

PERSON_KEY: Final = "0"
_REPEAT_KEY = "*"
_ANSWER_KEYS = {"1": Reply("yes"), "2": Reply("no")}
_MOST_ATTEMPTS, _MOST_GUESSES, _MOST_REQUESTS = 4, 2, 5
_RETRIES = {"confirm": 1}
_USUAL_RETRIES = 2
_PATIENCE = 3
_LIKELY, _VERY_LIKELY = 0.6, 0.9
"""The confidence from which a turn is taken for a new request, without values and with them."""
_REQUEST_WORDS = 3
"""Beside its values, a turn needs this many to be about something else."""


class Flow:
    """It serves one turn."""

    def __init__(self, bot: Prompter, row: Utterance, key: str = "") -> None:
        self._bot, self._state, self._understanding = bot, bot.state, bot.understanding
        self._language = bot.script.language
        self._row, self._key = replace(row, state=None), key.rstrip("#")
        self._parse = Parse(None, 1, "reject", ())
        self._alone = False
        """The turn is nothing but its act, or a yes or no with a word or two."""

    def run(self) -> None:
        bot, state = self._bot, self._state
        if state.step == "over":
            return bot.sentences.append(state.question)
        self._follow_renames()
        if self._key == PERSON_KEY or not self._is_current():
            return bot.hand_over()
        if self._key == _REPEAT_KEY and state.said:
            return bot.sentences.append(state.said)
        if self._is_silent():
            return self._silence()
        state.patience, state.leaving = 0, False
        if not self._key:
            self._listen()
            if self._is_urgent():
                return (self._change_subject if state.requests else self._request)(self._row)
            if self._obeys_act(self._alone):
                return None
        steps = {
            "confirm": self._confirmation,
            "slot": self._value,
            "read_back": self._verdict,
            "change": self._verdict,
            "which": self._choice,
        }
        return steps.get(state.step, self._opening)()

    def _follow_renames(self) -> None:
        state, follow = self._state, self._understanding.follow
        state.refused = [follow(intent) or intent for intent in state.refused]
        for request in filter(None, [*state.requests, state.second]):
            request.intent = follow(request.intent) or request.intent

    def _is_current(self) -> bool:
        """False if an edit to `intents.yml` has taken away the question that was asked."""
        step, slot = self._state.step, self._state.slot
        if step == "slot":
            return slot in self._bot.form().questions
        if step in ("read_back", "change", "which"):
            form = self._bot.form()
            return bool(form.questions) and not form.missing()
        return True

    def _listen(self) -> None:
        state, row = self._state, self._row
        if state.step == "slot" and state.slot:
            self._row = self._bot.form().asking(row, [state.slot])
        self._parse = self._understanding.parse(self._row)
        if said := find_act(row.text, self._language, state.expects == "yes_no"):
            self._parse, self._alone = replace(self._parse, act=said.act), said.alone

    # What callers say at any point

    def _is_silent(self) -> bool:
        return not (self._key or self._row.text.strip())

    def _silence(self) -> None:
        if self._state.step == "start":
            self._bot.prompt("request", "ask")
        elif self._state.patience:
            self._state.patience -= 1
            self._bot.say("wait")
        else:
            self._missed()

    def _obeys_act(self, alone: bool) -> bool:
        """A turn that says more than `wait`, `repeat` or `goodbye` is first tried as an answer."""
        bot, state, act = self._bot, self._state, self._parse.act
        if act == "agent" and not self._has_own_route():
            bot.hand_over()
        elif act == "start_over":
            state.requests = []
            bot.start_afresh()
            if self._is_request():
                self._request(self._row)
            else:
                bot.prompt("request", "go_on")
        elif act == "repeat" and alone and state.step == "start":
            bot.prompt("request", "ask")
        elif act == "repeat" and alone:
            bot.sentences.append(state.said)
        elif act == "wait" and alone:
            state.patience = _PATIENCE
            bot.say("wait")
        elif act == "goodbye" and alone:
            bot.say_goodbye()
        else:
            return False
        return True

    def _has_own_route(self) -> bool:
        """Whether the caller wants a person at a desk that the bot knows."""
        intent = self._parse.intent
        fulfilment = intent and self._parse.decision == "accept" and self._bot.fulfilment(intent)
        return bool(fulfilment and fulfilment.transfer and not fulfilment.collect)

    def _missed(self) -> None:
        """The turn was of no use."""
        bot, state = self._bot, self._state
        if self._obeys_act(alone=True):
            return
        if state.expects == "request":
            self._ask_again()
        elif bot.current.intent in self._parse.declined:
            del state.requests[0]
            bot.start_afresh()
            bot.advance()
        elif state.step == "change" and state.tries and not self._is_silent():
            self._ask_anew(bot.form().questions)
        elif state.tries >= _RETRIES.get(state.step, _USUAL_RETRIES):
            bot.hand_over()
        else:
            state.tries += 1
            keys = state.expects == "yes_no"
            if not keys:
                bot.say("sorry")
            bot.sentences.append(state.question)
            if keys:
                bot.say("keys")

    def _ask_again(self) -> None:
        bot, state = self._bot, self._state
        if state.step == "start":  # the caller spoke first, most likely to say hello
            bot.prompt("request", "ask")
        elif not state.asked_again:
            state.asked_again = True
            bot.prompt("more" if state.step == "more" else "request", "again")
        elif state.step == "more" and self._is_silent():
            bot.say_goodbye()
        else:
            bot.hand_over()

    def _reply(self) -> Reply:
        if self._key or not reads_replies(self._language):
            return _ANSWER_KEYS.get(self._key, Reply("unclear"))
        return read_reply(self._row.text, self._language)

    # Requests

    def _is_urgent(self) -> bool:
        """A priority intent is raised on little, but not on a bare answer."""
        intent, state = self._parse.intent, self._state
        if not (self._is_new(intent) and intent in self._understanding.priority_intents()):
            return False
        if not state.requests:
            return True
        form = self._bot.form()
        values = [slot for slot in form.read(self._row) if not is_guess(slot)]
        values += (
            []
            if state.step == "slot"
            else functools.reduce(operator.iadd, form.corrections(self._row), [])
        )
        if bare := [slot for slot in values if form.type_of(slot.name) != "name"]:
            return self._words_beside(bare) >= _REQUEST_WORDS
        return not (self._alone and self._parse.act in ("yes", "no"))

    def _is_new(self, intent: str | None) -> bool:
        known = [*self._state.refused, *(request.intent for request in self._state.requests[:1])]
        return intent is not None and intent not in known

    def _is_request(self, values: Sequence[Slot] = ()) -> bool:
        """Whether the turn is likely to ask for something new, in other words than the `values`."""
        parse = self._parse
        if self._alone or not self._is_new(parse.intent):
            return False
        if parse.decision == "accept" and not values:
            return True
        return self._words_beside(values) >= _REQUEST_WORDS and parse.confidence >= (
            _VERY_LIKELY if values else _LIKELY
        )

    def _words_beside(self, values: Sequence[Slot]) -> int:
        spans = [range(slot.start or 0, slot.end or 0) for slot in values]
        words = tokenize(self._row.text, self._language)
        return sum(all(word.start not in span for span in spans) for word in words)

    def _opening(self) -> None:
        """The answer to "what are you calling about?" or "anything else?"."""
        bot, state = self._bot, self._state
        if not self._is_request():
            answer = self._reply().answer if state.step == "more" else None
            if self._obeys_act(alone=answer != "no"):
                return None
            if answer == "no":
                return bot.say_goodbye()
            if answer == "yes" and (self._key or self._alone):
                return bot.prompt("more", "go_on")
        return self._missed() if self._key else self._request(self._row)

    def _change_subject(self, row: Utterance, doubtful: bool = False) -> None:
        """The request under way can be taken up again, if the caller had agreed to it."""
        requests = self._state.requests
        if requests[0].check or requests[0].intent in self._parse.declined:
            del requests[0]
        else:
            requests[0].check = "resume"
        self._request(row, doubtful)

    def _request(self, row: Utterance, doubtful: bool = False) -> None:
        bot, state = self._bot, self._state
        if state.attempts >= _MOST_ATTEMPTS:
            return bot.hand_over()
        state.attempts += 1
        parse, turn = self._understanding.request(row)
        ruled_out = [*state.refused, *parse.declined]
        said: list[Parse | Request] = [parse, *parse.also]
        new = [
            self._open(
                part.intent, row, part.slots, turn, part.decision == "accept" and not doubtful
            )
            for part in said
            if part.intent and part.intent not in ruled_out
        ]
        if not new:
            return self._without_request()
        ruled_out += [request.intent for request in new]
        second = next((intent for intent, _ in parse.ranking if intent not in ruled_out), None)
        state.second = None
        if second:
            state.second = self._open(second, row, parse.slots, turn, False)
            state.second.check = "second"
        earlier = [request for request in state.requests if request.intent not in ruled_out]
        for request, old in product(new, state.requests):
            if request.intent == old.intent:  # the caller comes back to it
                request.values = old.values | request.values
        state.requests = [*sorted(new, key=self._precedence), *earlier][:_MOST_REQUESTS]
        return bot.advance()

    def _open(
        self, intent: str, row: Utterance, slots: Sequence[Slot], turn: str, sure: bool
    ) -> OpenRequest:
        request = OpenRequest(intent, None if sure else "confirm")
        self._bot.form(request).take(row, slots, turn)
        return request

    def _precedence(self, request: OpenRequest) -> tuple[bool, bool]:
        """Nothing can follow a transfer, so it waits for the others, unless it is urgent."""
        fulfilment = self._bot.fulfilment(request.intent)
        priority = self._understanding.priority_intents()
        return request.intent not in priority, fulfilment is None or fulfilment.ends_call

    def _without_request(self) -> None:
        state = self._state
        if state.requests or (state.second and state.refused):
            self._after_no()
        else:
            self._ask_again()

    def _after_no(self) -> None:
        bot, state = self._bot, self._state
        if state.requests:  # the caller had not turned away from it after all
            if bot.current.check == "resume":
                bot.current.check = None
                state.attempts = 0
        elif state.second and len(state.refused) < _MOST_GUESSES:
            state.requests, state.second = [state.second], None
        else:
            return bot.hand_over()
        return bot.advance()

    def _confirmation(self) -> None:
        bot, state, request, reply = self._bot, self._state, self._bot.current, self._reply()
        if reply.answer == "unclear":
            return self._change_subject(self._row) if self._is_request() else self._missed()
        if request.check != "resume":
            self._understanding.record(request.turns[0], Feedback(request.intent, reply.answer))
        if reply.answer == "yes":
            request.check = state.second = None
            if not self._key:
                self._take_unasked()
            return bot.advance()
        del state.requests[0]
        guessed = request.check != "resume"
        state.refused += [request.intent] * guessed
        first = state.attempts and not state.requests
        if reply.correction and (first or self._is_request()):
            return self._request(replace(self._row, text=reply.correction, nbest=()))
        if reply.correction and guessed and state.requests:
            self._take_unasked()
        return self._after_no() if state.attempts or state.requests else bot.advance()

    def _take_unasked(self) -> None:
        """Values that come with a yes or no, as in "yes, on Friday"."""
        form = self._bot.form()
        if form.changes(slots := form.corrections(self._row)[0]):
            self._take(self._row, slots)

    # Values

    def _take(self, row: Utterance, slots: Sequence[Slot]) -> None:
        # Keys are often a secret, and teach nothing about words.
        turn = None if self._key else self._understanding.keep(row, slots)
        self._bot.form().take(row, slots, turn)

    def _value(self) -> None:
        """The answer to the question for a slot."""
        bot, form, name = self._bot, self._bot.form(), self._state.slot or ""
        row = form.asking(replace(self._row, text=self._key or self._row.text), [name])
        answer, offers = self._reply().answer, form.request.offers.get(name, ())
        slots = form.answer(row, name)
        if form.type_of(name) == "yes_no" and answer != "unclear":
            slots.append(Slot(name, answer == "yes"))
        elif offers and answer != "unclear" and not form.changes(slots):
            if answer == "no":
                form.request.offers = {}
                return bot.advance()
            slots = [Slot(name, offers[0])] if len(offers) == 1 else []
        if self._is_request(sure := [slot for slot in slots if not is_guess(slot)]):
            form.take(row, sure, None)
            return self._change_subject(row, doubtful=bool(sure))
        if self._parse.act in (None, "answer") and all(slot.name != name for slot in slots):
            slots = form.verbatim(row, name) or slots
        if not (self._key or form.changes(slots)):  # it may correct an earlier answer
            others = form.corrections(replace(row, state=None))[0]
            slots += [s for s in others if s.name != name and s.name in form.request.values]
        progress = form.changes(slots)
        self._take(row, slots)
        return bot.advance() if progress else self._missed()

    def _verdict(self) -> None:
        """The answer to the read-back, or to "what should I change?"."""
        bot, state, form = self._bot, self._state, self._bot.form()
        row, reading_back = self._row, state.step == "read_back"
        answer = self._reply().answer if reading_back else "unclear"
        expected = answer == "no" or not reading_back
        slots, unclear = ([], []) if self._key else form.corrections(row, expected)
        if answer == "yes":
            # Here a value needs more than a reading: "yes, that's the one" changes nothing.
            starts = [slot.start for slot in form.read(row)] if slots or unclear else []
            slots, unclear = ([s for s in each if s.start in starts] for each in (slots, unclear))
        corrected = form.changes(slots) or bool(unclear)
        if answer == "yes" and (self._is_request(slots) or not corrected):
            return self._agreement(corrected)
        if not corrected and self._is_request(slots):
            return self._change_subject(row)
        named = [] if self._key else form.named(row.text)
        if not (corrected or named or answer == "no"):
            return self._missed()
        if reading_back:
            form.request.setbacks += 1
            if answer == "no" or corrected:
                form.judge("no")
        if corrected:
            return self._correct(slots, unclear)
        if not named and len(form.questions) > 1:
            return bot.prompt("change", "change", next(reversed(list(form.questions))))
        return self._ask_anew(named or form.questions)

    def _ask_anew(self, names: Iterable[str]) -> None:
        for name in names:
            del self._bot.current.values[name]
        self._bot.advance()

    def _agreement(self, doubtful: bool) -> None:
        """A yes, and perhaps a further request, whose values may also have been a correction."""
        bot, form = self._bot, self._bot.form()
        if not doubtful:
            form.judge("yes")
            form.request.agreed = True
            self._state.leaving = read_act(self._row.text, self._language) == "goodbye"
        if self._is_request() and len(self._state.requests) < _MOST_REQUESTS:
            parse, turn = self._understanding.request(self._row)
            if parse.intent:
                sure = parse.decision == "accept" and not doubtful
                further = self._open(parse.intent, self._row, parse.slots, turn, sure)
                self._state.requests.append(further)
        bot.advance()

    def _correct(self, slots: Sequence[Slot], unclear: Sequence[Slot]) -> None:
        bot, form = self._bot, self._bot.form()
        turn = self._understanding.keep(self._row, [*slots, *unclear])
        form.take(self._row, slots, turn)
        if not unclear or form.missing():
            return bot.advance()
        self._state.choices = form.held(self._row, unclear, turn)
        ways = [
            f"{name_as_words(name)} {form.said(name, held.value)}"
            for name, held in self._state.choices.items()
        ]
        values = bot.script.wording.listed(ways, "or")
        return bot.prompt("which", "which", unclear[0].name, values=values)

    def _choice(self) -> None:
        form, choices = self._bot.form(), self._state.choices
        named = [name for name in form.named(self._row.text) if name in choices]
        slots, _ = ([], []) if self._key else form.corrections(self._row)
        if len(named) != 1 or form.changes(slots):
            return self._verdict()
        form.give({named[0]: choices[named[0]]})
        return self._bot.advance()
