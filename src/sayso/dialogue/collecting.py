"""The steps from the first question for a slot to the caller's yes to the read-back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sayso.dialogue.acts import read_act
from sayso.dialogue.agenda import Agenda
from sayso.dialogue.filling import is_guess
from sayso.dialogue.hearing import HeardTurn
from sayso.dialogue.prompting import Prompter
from sayso.features import name_as_words
from sayso.utterance import Slot, Utterance


@dataclass(frozen=True)
class Collector:
    """It serves one turn. Each step says whether the turn was of any use."""

    bot: Prompter
    heard: HeardTurn
    agenda: Agenda

    def value(self) -> bool:
        """The answer to the question for a slot."""
        heard, form, name = self.heard, self.bot.form(), self.bot.state.slot or ""
        further = self.agenda.further() if form.is_described(name) else None
        row = form.asking(_before(further, heard.row), [name])
        row = replace(row, text=form.keyed(name, heard.key) or row.text)
        answer, offers = heard.answer, form.request.offers.get(name, ())
        slots = form.answer(row, name)
        if form.type_of(name) == "yes_no" and answer != "unclear":
            slots.append(Slot(name, answer == "yes"))
        elif offers and answer != "unclear" and not form.changes(slots):
            if answer == "no":
                form.request.offers = {}
                return self._advance()
            slots = [Slot(name, offers[0])] if len(offers) == 1 else []
        if not heard.key and form.is_described(name) and not form.changes(slots):
            others = form.corrections(row)[0]  # it may correct an earlier answer
            slots += [s for s in others if s.name != name and s.name in form.request.values]
        if further and form.changes(slots):
            self.agenda.append(further)
        elif further or self._is_request([slot for slot in slots if not is_guess(slot)]):
            return self._change_subject(slots)
        if heard.parse.act in (None, "answer") and all(slot.name != name for slot in slots):
            slots = form.verbatim(row, name) or slots
        progress = form.changes(slots)
        self._take(row, slots)
        return progress and self._advance()

    def unasked(self, row: Utterance) -> None:
        """Values that come with the answer to another question, as in "yes, on Friday"."""
        form = self.bot.form()
        slots = form.corrections(row)[0]
        if form.changes(slots := self._beyond_yes(slots) if self.heard.answer == "yes" else slots):
            self._take(row, slots)

    def with_yes(self) -> None:
        """All else that comes with a yes to the request: its values, and a further request."""
        further = self.agenda.further()
        self.unasked(_before(further, self.heard.row))
        if further:
            self.agenda.append(further)

    def verdict(self) -> bool:
        """The answer to the read-back, or to "what should I change?"."""
        bot, heard, form = self.bot, self.heard, self.bot.form()
        reading_back = bot.state.step == "read_back"
        answer = heard.answer if reading_back else "unclear"
        further = self.agenda.further() if answer == "yes" else None
        row = _before(further, heard.row)
        expected = answer == "no" or not reading_back
        slots, unclear = form.corrections(row, expected)
        if answer == "yes":
            slots, unclear = self._beyond_yes(slots), self._beyond_yes(unclear)
        corrected = form.changes(slots) or bool(unclear)
        is_request = self._is_request([*slots, *unclear])
        if answer == "yes" and (not corrected or (is_request and not further)):
            further = further or (row if is_request else None)
            return bool(further or not self._is_reserved()) and self._agreement(further)
        if is_request and not further and not (corrected and expected):
            return self._change_subject(slots)
        named = form.named(row.text)
        if not (corrected or named or answer == "no"):
            # The caller may have nothing to change after all.
            return not heard.key and heard.answer == "yes" and self._advance()
        if reading_back:
            form.request.setbacks += 1
            if answer == "no" or corrected:
                form.judge("no")
        if further:
            self.agenda.append(further)
        if corrected:
            return self._correct(row, slots, unclear)
        if named or len(form.questions) == 1:
            return self.ask_anew(named or form.questions)
        bot.prompt("change", "change", next(reversed(list(form.questions))))
        return True

    def choice(self) -> bool:
        """The answer to "do you mean the time or the guests?"."""
        form, choices, row = self.bot.form(), self.bot.state.choices, self.heard.row
        named = [name for name in form.named(row.text) if name in choices]
        if len(named) != 1 or form.changes(form.corrections(row)[0]):
            return self.verdict()
        form.give({named[0]: choices[named[0]]})
        return self._advance()

    def ask_anew(self, names: Iterable[str]) -> bool:
        for name in names:
            del self.bot.current.values[name]
        return self._advance()

    def _is_reserved(self) -> bool:
        """Whether a yes comes with a condition, or with what may be another name."""
        heard, form = self.heard, self.bot.form()
        if not heard.rest:
            return False
        words = form.wording.words
        guesses = self._beyond_yes(form.corrections(heard.row, expected=True)[0])
        names = [slot for slot in guesses if " " in str(slot.value)]
        return heard.has(words.objections | words.conditions, heard.after_answer) or form.changes(
            names
        )

    def _beyond_yes(self, slots: Sequence[Slot]) -> list[Slot]:
        """The "one" of "yes, that's the one" is no value."""
        return [slot for slot in slots if (slot.end or 0) > self.heard.after_answer]

    def _is_request(self, values: Sequence[Slot]) -> bool:
        return self.agenda.is_request([*values, *self.bot.form().vague(self.heard.row)])

    def _change_subject(self, slots: Sequence[Slot]) -> bool:
        """The Saturday of "are you open on Saturday?" is an answer only if that was no request."""
        form, row = self.bot.form(), self.heard.row
        sure = [slot for slot in slots if not (is_guess(slot) or slot.negated)]
        form.request.doubted = form.held(row, sure, None)
        self.agenda.change_subject(row, doubtful=form.changes(sure))
        return True

    def _agreement(self, further: Utterance | None) -> bool:
        """If the further request's values may have been a correction, they are read back again."""
        bot, form = self.bot, self.bot.form()
        doubtful = further is not None and form.changes(form.read(further))
        if not doubtful:
            form.judge("yes")
            form.request.agreed = True
            bot.state.leaving = read_act(self.heard.row.text, self.heard.language) == "goodbye"
        if further:
            self.agenda.append(further, doubtful)
        return self._advance()

    def _correct(self, row: Utterance, slots: Sequence[Slot], unclear: Sequence[Slot]) -> bool:
        bot, form = self.bot, self.bot.form()
        turn = form.keep(row, [*slots, *unclear])
        form.take(row, slots, turn)
        if not unclear or form.missing():
            return self._advance()
        bot.state.choices = form.held(row, unclear, turn)
        ways = [
            f"{name_as_words(name)} {form.said(name, held.value)}"
            for name, held in bot.state.choices.items()
        ]
        bot.prompt("which", "which", unclear[0].name, values=bot.script.wording.listed(ways, "or"))
        return True

    def _take(self, row: Utterance, slots: Sequence[Slot]) -> None:
        form = self.bot.form()
        # Keys are often a secret, and teach nothing about words.
        form.take(row, slots, None if self.heard.key else form.keep(row, slots))

    def _advance(self) -> bool:
        self.bot.advance()
        return True


def _before(further: Utterance | None, row: Utterance) -> Utterance:
    return replace(row, text=row.text.removesuffix(further.text), nbest=()) if further else row
