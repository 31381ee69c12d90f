"""The bot's side of a turn: from where the conversation stands, to what it says next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from sayso.corpus import Fulfilment
from sayso.dialogue.filling import Form
from sayso.dialogue.script import Script, fill_in, spoken_name
from sayso.dialogue.state import DialogueState, FilledRequest, HeldValue, OpenRequest, Step
from sayso.dialogue.understanding import Understanding

_MOST_SETBACKS = 5


@dataclass(frozen=True)
class PostReply:
    """What the bot's URL made of a request. Unless it refuses a slot's value, it has served it."""

    say: str | None = None
    refuse: str | None = None
    offer: Sequence[Any] = ()
    transfer: str | None = None


@dataclass
class Prompter:
    """It serves one turn, and changes `state` as it goes."""

    script: Script
    understanding: Understanding
    state: DialogueState
    today: date
    sentences: list[str] = field(default_factory=list)
    done: list[FilledRequest] = field(default_factory=list)

    @property
    def current(self) -> OpenRequest:
        return self.state.requests[0]

    def fulfilment(self, intent: str) -> Fulfilment | None:
        return self.script.fulfilment(intent, self.understanding.follow)

    def form(self, request: OpenRequest | None = None) -> Form:
        request, script = request or self.current, self.script
        questions = (self.fulfilment(request.intent) or Fulfilment()).collect
        return Form(
            request, questions, self.understanding, script.wording, script.language, self.today
        )

    def words(self) -> str:
        """All that is said in this turn, which is then what the caller can have repeated."""
        words = " ".join(filter(None, self.sentences))
        if words != self.script.prompt("wait"):
            self.state.said = words
        return words

    def say(self, prompt: str, **words: str) -> None:
        self.sentences.append(self.script.prompt(prompt, **words))

    def ask(self, step: Step, question: str, slot: str | None = None) -> None:
        state = self.state
        state.step, state.question, state.slot, state.tries = step, question, slot, 0
        self.sentences.append(question)

    def prompt(self, step: Step, prompt: str, slot: str | None = None, **words: str) -> None:
        self.ask(step, self.script.prompt(prompt, **words), slot)

    def advance(self) -> None:
        """Ask for the next thing that the first request lacks, or else serve it."""
        if not self.state.requests:
            return self.say_goodbye() if self.state.leaving else self.prompt("more", "more")
        request, form = self.current, self.form()
        if (fulfilment := self.fulfilment(request.intent)) is None:
            return self.hand_over()
        if request.check:
            return self.prompt("confirm", request.check, about=self._about(request))
        if request.setbacks > _MOST_SETBACKS:
            return self.hand_over()
        if name := form.missing():
            if offers := [form.said(name, value) for value in request.offers.get(name, ())]:
                values = self.script.wording.listed(offers, "or")
                return self.prompt("slot", "offer", name, values=values)
            return self.ask("slot", fill_in(form.questions[name], form.words()), name)
        if form.questions and not request.agreed:
            if fulfilment.read_back:
                return self.ask("read_back", fill_in(fulfilment.read_back, form.words()))
            return self.prompt("read_back", "read_back", values=form.summary())
        if fulfilment.post:
            self.state.step = "post"
            return None
        return self._finish(fulfilment, PostReply())

    def posted(self, reply: PostReply | None) -> None:
        """Go on from the step `post`. None is a failure."""
        request, form = self.current, self.form()
        if reply is None or (fulfilment := self.fulfilment(request.intent)) is None:
            self.say("failed")
            return self.hand_over()
        if reply.refuse is None:
            return self._finish(fulfilment, reply)
        refused = form.said(reply.refuse, request.values.pop(reply.refuse).value)
        self.sentences.append(reply.say or self.script.prompt("refused", values=refused))
        request.offers = {reply.refuse: list(reply.offer)}
        request.setbacks += 1
        request.agreed = False
        return self.advance()

    def hand_over(self) -> None:
        self.say("person")
        self._end(self.script.person)

    def say_goodbye(self) -> None:
        self.say("goodbye")
        self.state.requests = []
        self._end(None)

    def start_afresh(self) -> None:
        state = self.state
        state.attempts, state.asked_again, state.refused, state.second = 0, False, [], None

    def _finish(self, fulfilment: Fulfilment, reply: PostReply) -> None:
        request, form = self.current, self.form()
        self.done.append(FilledRequest(request.intent, form.filled()))
        words = reply.say or fill_in(fulfilment.say or "", form.words())
        self.sentences.append(words)
        to = reply.transfer or fulfilment.transfer
        unasked = request.values.keys() - form.questions.keys()
        if not (unasked and (to or fulfilment.ends_call)):  # or else they go with the transfer
            del self.state.requests[0]
        if to:
            if not words:
                self.say("transfer", about=self._about(request))
            return self._end(self.script.address(to))
        if fulfilment.ends_call:
            return self.hand_over()
        self.start_afresh()
        return self.advance()

    def _end(self, transfer: str | None) -> None:
        self.state.step, self.state.transfer = "over", transfer
        served = [OpenRequest(d.intent, values=_held(d.slots)) for d in self.done if transfer]
        requests = (each for each in (*served[-1:], *self.state.requests) if each.values)
        summaries = ((self._about(each), self.form(each).summary()) for each in requests)
        self.state.briefing = " ".join(f"{about}: {told}." for about, told in summaries if told)
        self.state.question = next(filter(None, reversed(self.sentences)), "")

    def _about(self, request: OpenRequest) -> str:
        return spoken_name(request.intent, self.fulfilment(request.intent) or Fulfilment())


def _held(slots: dict[str, Any]) -> dict[str, HeldValue]:
    return {name: HeldValue(value) for name, value in slots.items()}
