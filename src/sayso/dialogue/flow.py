"""The caller's side of a turn: what their words or keys do to the conversation."""

from dataclasses import replace
from typing import Final

from sayso.dialogue.acts import find_act, read_act
from sayso.dialogue.agenda import LIKELY, VERY_LIKELY, Agenda
from sayso.dialogue.collecting import Collector
from sayso.dialogue.filling import Form, is_guess
from sayso.dialogue.hearing import REQUEST_WORDS, HeardTurn
from sayso.dialogue.prompting import Prompter
from sayso.utterance import Feedback, Slot, Utterance

PERSON_KEY: Final = "0"
_REPEAT_KEY = "*"
_RETRIES = {"confirm": 1}
_USUAL_RETRIES = 2
_PATIENCE = 3


def take_turn(bot: Prompter, row: Utterance, key: str = "") -> None:
    """Change `bot.state` by what the caller did, and leave the answer in `bot`."""
    state, key = bot.state, key.rstrip("#")
    if state.step == "over":
        return bot.sentences.append(state.question)
    _follow_renames(bot)
    if key == PERSON_KEY or not _is_current(bot):
        return bot.hand_over()
    if key == _REPEAT_KEY and state.said:
        return bot.sentences.append(state.said)
    for request in *state.served, *state.requests:
        bot.understanding.hide([Slot(*held) for held in request.slots().items()])
    return _Flow(
        bot, _listen(bot, HeardTurn(replace(row, state=None), bot.script.language, key))
    ).run()


def _follow_renames(bot: Prompter) -> None:
    state, follow = bot.state, bot.understanding.follow
    state.refused = [follow(intent) or intent for intent in state.refused]
    for request in filter(None, [*state.served, *state.requests, state.second]):
        request.intent = follow(request.intent) or request.intent


def _is_current(bot: Prompter) -> bool:
    """False if an edit to `intents.yml` has taken away the question that was asked."""
    if bot.state.step == "slot":
        return bot.state.slot in bot.form().questions
    if bot.state.step in ("read_back", "change", "which"):
        return bool(bot.form().questions) and not bot.form().missing()
    return True


def _listen(bot: Prompter, heard: HeardTurn) -> HeardTurn:
    state, row = bot.state, heard.row
    if heard.key or heard.is_silent:
        return heard
    if state.step == "slot" and state.slot:
        row = bot.form().asking(row, [state.slot])
    heard = replace(heard, row=row, parse=bot.understanding.parse(row))
    if said := find_act(row.text, heard.language, state.expects == "yes_no"):
        return replace(heard, parse=replace(heard.parse, act=said.act), alone=said.alone)
    return heard


class _Flow:
    """Each step says whether the turn was of any use."""

    def __init__(self, bot: Prompter, heard: HeardTurn) -> None:
        self._bot, self._state, self._heard = bot, bot.state, heard
        self._agenda = Agenda(bot, heard)
        self._collector = Collector(bot, heard, self._agenda)

    def run(self) -> None:
        state, heard, collector = self._state, self._heard, self._collector
        if heard.is_silent:
            return self._silence()
        state.patience, state.leaving = 0, False
        if self._is_urgent():
            return self._agenda.change_subject(heard.row)
        steps = {
            "confirm": self._confirmation,
            "slot": collector.value,
            "read_back": collector.verdict,
            "change": collector.verdict,
            "which": collector.choice,
        }
        if self._obeys_act(heard.alone) or steps.get(state.step, self._opening)():
            return None
        return self._missed()

    # What callers say at any point

    def _silence(self) -> None:
        if self._state.patience:
            self._state.patience -= 1
            self._bot.say("wait")
        else:
            self._missed()

    def _is_urgent(self) -> bool:
        """A priority intent is raised on little, but not on a bare answer or act."""
        heard, parse = self._heard, self._heard.parse
        priority = self._bot.understanding.priority_intents()
        if not (self._agenda.is_new(parse.intent) and parse.intent in priority):
            return False
        if parse.confidence >= VERY_LIKELY:
            return True
        values = self._values(self._bot.form()) if self._state.requests else []
        if values:
            return heard.words_beside(values) >= REQUEST_WORDS
        return not (heard.alone or (parse.act and len(heard.tokens) <= REQUEST_WORDS))

    def _values(self, form: Form) -> list[Slot]:
        """All that is likely to be a value, whichever slot it is for."""
        row = self._heard.row
        clear, unclear = form.corrections(row)
        found = [*form.read(row), *clear, *unclear, *form.vague(row)]
        return [slot for slot in found if not is_guess(slot)]

    def _obeys_act(self, alone: bool) -> bool:
        """A turn that says more than `wait`, `repeat` or `goodbye` is first tried as an answer."""
        bot, state, act = self._bot, self._state, self._heard.parse.act
        if act == "agent" and not self._has_own_route():
            bot.hand_over()
        elif act == "start_over":
            self._start_over()
        elif act == "repeat" and alone and state.step == "start":
            bot.ask_again()
        elif act == "repeat" and alone:
            bot.sentences.append(state.said)
        elif act == "wait" and alone:
            state.patience = _PATIENCE
            bot.say("wait")
        elif act == "goodbye" and alone and not self._may_be_misheard():
            bot.say_goodbye()
        else:
            return False
        return True

    def _may_be_misheard(self) -> bool:
        """One word in place of a value, as "bye" for "Thai", ends a call only the second time."""
        is_value = self._state.expects != "request" and self._state.step != "confirm"
        return is_value and len(self._heard.tokens) == 1 and not self._state.tries

    def _has_own_route(self) -> bool:
        """Whether the caller wants a person at a desk that the bot knows."""
        parse = self._heard.parse
        found = parse.intent and parse.decision == "accept" and self._bot.fulfilment(parse.intent)
        return bool(found and found.transfer and not found.collect)

    def _start_over(self) -> None:
        bot, state = self._bot, self._state
        if self._just_served() and self._heard.alone:
            return bot.hand_over(state.served[-1])  # "cancel that" must not seem to be done
        state.requests = []
        bot.start_afresh()
        if self._agenda.is_request():
            return self._agenda.request(self._heard.row)
        return bot.prompt("more", "go_on")

    def _missed(self) -> None:
        bot, state, heard = self._bot, self._state, self._heard
        if self._obeys_act(alone=True):
            return
        if state.expects == "request":
            bot.ask_again(heard.is_silent)
        elif bot.current.intent in heard.parse.declined:
            del state.requests[0]
            bot.start_afresh()
            bot.advance()
        elif state.step == "change" and state.tries and not heard.is_silent:
            self._collector.ask_anew(bot.form().questions)
        elif state.tries >= _RETRIES.get(state.step, _USUAL_RETRIES):
            urgent = bot.fulfilment(bot.current.intent) if bot.current.urgent else None
            bot.hand_over(to=urgent.transfer if urgent else None)
        else:
            state.tries += 1
            keys = state.expects == "yes_no"
            if not keys:
                bot.say("sorry")
            bot.sentences.append(state.question)
            if keys:
                bot.say("keys")

    # Requests

    def _opening(self) -> bool:
        """The answer to "what are you calling about?" or "anything else?"."""
        bot, heard = self._bot, self._heard
        answer = heard.answer if self._state.step == "more" else None
        if self._objects():
            bot.hand_over(self._state.served[-1])
        elif answer and self._is_done():
            bot.say_goodbye()
        elif answer == "yes" and not heard.rest:
            bot.prompt("more", "go_on")
        elif self._agenda.is_request() and heard.parse.decision == "accept":
            self._agenda.request(heard.row)
        elif heard.key or heard.is_padding or self._is_act():
            return False
        else:
            self._agenda.request(heard.row)
        return True

    def _is_act(self) -> bool:
        is_worded = self._heard.parse.act in ("wait", "repeat", "goodbye")
        return is_worded and not self._agenda.is_request()

    def _is_done(self) -> bool:
        """A no to "anything else?" that leads up to nothing, or bare thanks."""
        heard, words = self._heard, self._bot.script.wording.words
        if self._agenda.is_request() and heard.parse.confidence >= VERY_LIKELY:
            return False
        if heard.answer == "no":
            return heard.addition() is None
        is_bare = len(heard.tokens) <= REQUEST_WORDS + 1
        return is_bare and heard.has(words.thanks) and not heard.has(frozenset({words.yes}))

    def _just_served(self) -> bool:
        """Whether the bot's last question followed a request that the caller gave values for."""
        state = self._state
        asked = state.step == "more" and state.question == self._bot.script.prompt("more")
        return asked and any(request.values for request in state.served[-1:])

    def _objects(self) -> bool:
        """What has been served cannot be corrected here, and must not be booked a second time."""
        heard, parse = self._heard, self._heard.parse
        if heard.key or not self._just_served():
            return False
        form = self._bot.form(self._state.served[-1])
        values = self._values(form)
        is_bare = heard.words_beside(values) <= REQUEST_WORDS and parse.act != "goodbye"
        corrects = is_bare and form.changes(values)
        if corrects and heard.answer == "no":
            return True
        if parse.intent not in (None, form.request.intent) and parse.confidence >= VERY_LIKELY:
            return False
        asks_anew = parse.intent == form.request.intent and parse.confidence >= LIKELY
        return heard.has(form.wording.words.objections) or (corrects and not asks_anew)

    def _confirmation(self) -> bool:
        bot, state, request, heard = self._bot, self._state, self._bot.current, self._heard
        if heard.answer == "unclear":
            return self._instead_of_answer()
        if request.is_guess:
            bot.understanding.record(request.turns[0], Feedback(request.intent, heard.answer))
        if heard.answer == "no":
            self._refusal()
            return True
        request.check = state.second = None
        request.doubted = {}
        self._collector.with_yes()
        bot.advance()
        return True

    def _instead_of_answer(self) -> bool:
        bot, heard, requests = self._bot, self._heard, self._state.requests
        if requests[0].is_guess and requests[1:] and requests[1].check == "resume":
            values = self._values(form := bot.form(requests[1]))
            room = 1 if requests[0].urgent else REQUEST_WORDS
            if form.changes(values) and heard.words_beside(values) < room:
                del requests[0]  # the caller is still answering the question before
                self._agenda.go_back()
                self._collector.unasked(heard.row)
                bot.advance()
                return True
        if self._agenda.is_request(self._values(bot.form())):
            self._agenda.change_subject(heard.row)
            return True
        self._collector.unasked(heard.row)
        return False

    def _refusal(self) -> None:
        bot, state, heard = self._bot, self._state, self._heard
        request, correction = state.requests.pop(0), heard.rest
        state.refused += [request.intent] * request.is_guess
        if read_act(heard.row.text, heard.language) == "goodbye" and not state.requests:
            return bot.say_goodbye()
        is_first = state.attempts and not state.requests
        if correction and (is_first or self._agenda.is_request()):
            return self._agenda.request(replace(heard.row, text=correction, nbest=()))
        if not (request.is_guess and state.requests):
            return self._agenda.after_no() if is_first and request.is_guess else bot.advance()
        self._agenda.go_back()
        if correction:
            self._collector.unasked(heard.row)
        return bot.advance()
