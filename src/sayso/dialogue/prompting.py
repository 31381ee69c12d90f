"""The bot's side of a turn: from where the conversation stands, to what it says next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from sayso.corpus import Fulfilment
from sayso.dialogue.filling import Form
from sayso.dialogue.script import PERSON, Script, fill_in, spoken_name
from sayso.dialogue.state import DialogueState, FilledRequest, OpenRequest, Step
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

    def ends_call(self, request: OpenRequest) -> bool:
        return (fulfilment := self.fulfilment(request.intent)) is None or fulfilment.ends_call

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

    def ask_again(self, silent: bool = False) -> None:
        """No request has been understood."""
        state = self.state
        if state.step == "start":  # the caller spoke first, most likely to say hello
            self.prompt("request", "ask")
        elif not state.asked_again:
            state.asked_again = True
            self.prompt("more" if state.step == "more" else "request", "again")
        elif state.step == "more" and silent and state.served:
            self.say_goodbye()
        else:
            self.hand_over()

    def advance(self) -> None:
        """Ask for the next thing that the first request lacks, or else serve it."""
        if not self.state.requests:
            return self.say_goodbye() if self.state.leaving else self.prompt("more", "more")
        self._put_off_transfer()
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

    def hand_over(self, served: OpenRequest | None = None, to: str | None = None) -> None:
        """The desk is told of the open requests, and of `served`."""
        self.say("person")
        self._end(self.script.address(to or PERSON), served)

    def say_goodbye(self) -> None:
        self.say("goodbye")
        self.state.requests = []
        self._end(None)

    def start_afresh(self) -> None:
        state = self.state
        state.attempts, state.asked_again, state.refused, state.second = 0, False, [], None

    def _put_off_transfer(self) -> None:
        """Nothing can follow a transfer, so it waits for the others, unless it is urgent."""
        requests, first = self.state.requests, self.current
        if not (first.check or first.urgent) and self.ends_call(first):
            requests.sort(key=self.ends_call)

    def _finish(self, fulfilment: Fulfilment, reply: PostReply) -> None:
        request, form = self.current, self.form()
        self.done.append(FilledRequest(request.intent, form.filled()))
        words = reply.say or fill_in(fulfilment.say or "", form.words())
        self.sentences.append(words)
        to = reply.transfer or fulfilment.transfer
        if (to or fulfilment.ends_call) and request.values.keys() - form.questions.keys():
            served = None  # values that nobody asked for go with the transfer, as if still open
        else:
            self.state.served.append(served := self.state.requests.pop(0))
        if to:
            if not words:
                self.say("transfer", about=self._about(request))
            return self._end(self.script.address(to), served)
        if fulfilment.ends_call:
            return self.hand_over(served)
        self.start_afresh()
        return self.advance()

    def _end(self, transfer: str | None, served: OpenRequest | None = None) -> None:
        self.state.step, self.state.transfer = "over", transfer
        requests = (each for each in (served, *self.state.requests) if each and each.values)
        summaries = ((self._about(each), self.form(each).summary()) for each in requests)
        self.state.briefing = " ".join(f"{about}: {told}." for about, told in summaries if told)
        self.state.question = next(filter(None, reversed(self.sentences)), "")

    def _about(self, request: OpenRequest) -> str:
        return spoken_name(request.intent, self.fulfilment(request.intent) or Fulfilment())
