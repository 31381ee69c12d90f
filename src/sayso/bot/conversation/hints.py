"""What a recogniser should expect in the answer to the bot's question."""

from sayso.dialogue import Prompter
from sayso.speech.hints import phrase_hints

_MOST = 100


class Hints:
    """A list can be long, so its best phrases are worked out once for each version."""

    def __init__(self) -> None:
        self._version = 0
        self._listed: dict[str, list[str]] = {}

    def of(self, prompter: Prompter, version: int) -> tuple[str, ...]:
        state, script = prompter.state, prompter.script
        if version != self._version:
            self._version, self._listed = version, {}
        found = script.wording.hints("yes_no") if state.expects == "yes_no" else []
        if state.step in ("slot", "read_back", "change", "which"):
            form, listed = prompter.form(), self._listed
            for name in [state.slot or ""] if state.step == "slot" else form.questions:
                found += [form.said(name, value) for value in form.request.offers.get(name, ())]
                if concept := prompter.understanding.concept_of(name, form.request.intent):
                    if concept.values and concept.name not in listed:
                        hints = phrase_hints((), concepts=[concept], language=script.language)
                        listed[concept.name] = hints
                    found += [*script.wording.hints(concept.type), *listed.get(concept.name, ())]
        return tuple(dict.fromkeys(found))[:_MOST]
