"""Which requests a caller has open, and in what order they are served."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from sayso.dialogue.hearing import REQUEST_WORDS, HeardTurn
from sayso.dialogue.prompting import Prompter
from sayso.dialogue.state import OpenRequest
from sayso.parse import Parse, Request
from sayso.utterance import Slot, Utterance

_MOST_ATTEMPTS, _MOST_GUESSES, _MOST_REQUESTS = 4, 2, 5
LIKELY, VERY_LIKELY = 0.6, 0.9
"""The confidence from which a turn is taken for a new request, without values and with them."""


@dataclass(frozen=True)
class Agenda:
    """It serves one turn."""

    bot: Prompter
    heard: HeardTurn

    def is_new(self, intent: str | None) -> bool:
        state = self.bot.state
        known = [*state.refused, *(request.intent for request in state.requests[:1])]
        return intent is not None and intent not in known

    def is_request(self, values: Sequence[Slot] = ()) -> bool:
        """Whether the turn is likely to ask for something new, in other words than the `values`."""
        parse = self.heard.parse
        if self.heard.alone or not self.is_new(parse.intent):
            return False
        if parse.decision == "accept" and not values:
            return True
        least = VERY_LIKELY if values else LIKELY
        return self.heard.words_beside(values) >= REQUEST_WORDS and parse.confidence >= least

    def change_subject(self, row: Utterance, doubtful: bool = False) -> None:
        """The request under way can be taken up again, if the caller had agreed to it."""
        requests = self.bot.state.requests
        if requests and (requests[0].is_guess or requests[0].intent in self.heard.parse.declined):
            del requests[0]
        elif requests:
            requests[0].check = "resume"
        self.request(row, doubtful)

    def request(self, row: Utterance, doubtful: bool = False) -> None:
        bot, state = self.bot, self.bot.state
        if state.attempts >= _MOST_ATTEMPTS:
            return bot.hand_over()
        state.attempts += 1
        parse, turn = bot.understanding.request(row)
        ruled_out = [*state.refused, *parse.declined]
        new = [r for r in self._read(parse, row, turn, doubtful) if r.intent not in ruled_out]
        if not new:
            is_resumable = state.requests or (state.second and state.refused)
            return self.after_no() if is_resumable else bot.ask_again()
        ruled_out += [request.intent for request in new]
        state.second = None
        if second := next((name for name, _ in parse.ranking if name not in ruled_out), None):
            state.second = self._open(second, row, parse.slots, turn)
            state.second.check = "second"
        earlier = [request for request in state.requests if request.intent not in ruled_out]
        for request, old in product(new, state.requests):
            if request.intent == old.intent:  # the caller comes back to it
                request.values = old.values | request.values
        state.requests = [*sorted(new, key=self._precedence), *earlier][:_MOST_REQUESTS]
        return bot.advance()

    def further(self) -> Utterance | None:
        """The words of another request, if they follow an answer in the same breath."""
        if (row := self.heard.addition()) is None:
            return None
        parse, form = self.bot.understanding.parse(row), self.bot.form()
        values = form.read(row)
        is_long = HeardTurn(row, self.heard.language).words_beside(values) > REQUEST_WORDS
        if not (is_long and parse.intent and parse.intent not in self.bot.state.refused):
            return None
        if self.is_new(parse.intent):
            return row if parse.confidence >= (VERY_LIKELY if values else LIKELY) else None
        # Only when all its values are in can the same intent mean a second one.
        is_second = self.bot.state.step == "read_back" and form.changes(values)
        return row if is_second and parse.confidence >= LIKELY else None

    def append(self, row: Utterance, doubtful: bool = False) -> None:
        """Its requests wait for those that are open."""
        parse, turn = self.bot.understanding.request(row)
        requests = self.bot.state.requests
        requests[:] = [*requests, *self._read(parse, row, turn, doubtful)][:_MOST_REQUESTS]

    def after_no(self) -> None:
        bot, state = self.bot, self.bot.state
        if state.requests:
            self.go_back()
        elif state.second and len(state.refused) < _MOST_GUESSES:
            state.requests, state.second = [state.second], None
        else:
            return bot.hand_over()
        return bot.advance()

    def go_back(self) -> None:
        """The caller had not turned away after all, so the turn's values were an answer."""
        bot, state = self.bot, self.bot.state
        if bot.current.check == "resume":
            bot.current.check, state.attempts = None, 0
            bot.form().give(bot.current.doubted)
            bot.current.doubted = {}

    def _read(self, parse: Parse, row: Utterance, turn: str, doubtful: bool) -> list[OpenRequest]:
        said: list[Parse | Request] = [parse, *parse.also]
        return [
            self._open(
                part.intent, row, part.slots, turn, part.decision == "accept" and not doubtful
            )
            for part in said
            if part.intent
        ]

    def _open(
        self, intent: str, row: Utterance, slots: Sequence[Slot], turn: str, sure: bool = False
    ) -> OpenRequest:
        request = OpenRequest(intent, None if sure else "confirm")
        is_priority = intent in self.bot.understanding.priority_intents()
        request.urgent = is_priority or self.heard.parse.act == "agent"
        self.bot.form(request).take(row, slots, turn)
        return request

    def _precedence(self, request: OpenRequest) -> tuple[bool, bool]:
        return not request.urgent, self.bot.ends_call(request)
