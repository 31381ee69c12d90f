"""A move as the TwiML that makes Twilio carry it out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from xml.sax.saxutils import escape

from babel.core import get_global
from twilio.twiml.voice_response import VoiceResponse

from sayso.bot import ABOUT, Phone, is_number
from sayso.lang import language_of
from sayso.service.phone.call import Move
from sayso.service.phone.caller_id import Parties, caller_id
from sayso.service.phone.prompts import prompts_for

_HINT_BYTES = 30_000  # Twilio refuses a reply over 64 kB
_LONGEST_SAY = 3000  # characters; the most that every voice of Twilio's takes


class TwimlWriter:
    def __init__(self, phone: Phone, language: str) -> None:
        self._phone, self._locale = phone, _locale(language)
        self._prompts = prompts_for(phone.prompts, language)
        self._hints: str | None = None

    def use_hints(self, hints: Sequence[str]) -> None:
        """As many of the first as fit."""
        sizes = accumulate(len(escape(f"{hint}, ").encode()) for hint in hints)
        self._hints = ", ".join(hints[: sum(size <= _HINT_BYTES for size in sizes)]) or None

    def write(self, move: Move, parties: Parties) -> str:
        response = VoiceResponse()
        speaker = response
        action = move.state and f"{self._phone.url}?state={move.state.packed()}"
        if action and not move.to:
            speaker = response.gather(
                input="dtmf speech",
                action=action,
                action_on_empty_result=True,
                num_digits=1,
                speech_timeout="auto",
                language=self._locale,
                hints=self._hints,
            )
        for prompt in move.prompts:
            words = self._prompts[prompt].replace(ABOUT, move.about)[:_LONGEST_SAY]
            speaker.say(words, voice=self._phone.voice, language=self._locale)
        if move.to:
            dial = response.dial(
                action=action,
                timeout=self._phone.ring_seconds,
                caller_id=self._phone.caller_id or caller_id(parties, move.to),
            )
            (dial.number if is_number(move.to) else dial.sip)(move.to)
        elif not action:
            response.hangup()
        return str(response)


def _locale(language: str) -> str:
    """Twilio wants a region: fr-FR for fr, unless the bot says fr-CA."""
    base = language_of(language).code
    tags = language.replace("_", "-").split("-")[1:]
    tags += get_global("likely_subtags").get(base, "").split("_")[1:]
    return "-".join([base, *[tag.upper() for tag in tags if len(tag) == 2][:1]])
