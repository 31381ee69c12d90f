"""A move as the TwiML that makes Twilio carry it out."""

import re
import textwrap
from collections.abc import Sequence
from itertools import accumulate
from urllib.parse import urlencode
from xml.sax.saxutils import escape

from babel.core import get_global
from twilio.twiml.voice_response import Gather, VoiceResponse

from sayso.bot import Phone, is_number
from sayso.lang import language_of
from sayso.service.phone.call import CallState, Move
from sayso.service.phone.caller_id import Parties, caller_id

_HINT_BYTES = 30_000  # Twilio refuses a reply over 64 kB
_LONGEST_HINT = 100  # characters
_UNSPEAKABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")  # XML cannot hold these
_LONGEST_SAY = 3000  # characters; the most that every voice of Twilio's takes


class TwimlWriter:
    def __init__(self, phone: Phone, language: str) -> None:
        self._phone, self._locale = phone, _locale(language)
        self.request_hints: Sequence[str] = ()

    def write(self, move: Move, parties: Parties) -> str:
        response = VoiceResponse()
        speaker = response
        action = self._address(move.state)
        if action and not move.to:
            speaker = response.gather(
                input="dtmf speech",
                action=action,
                action_on_empty_result=True,
                num_digits=None if move.number else 1,
                speech_timeout="auto",
                language=self._locale,
                hints=_fitting(self.request_hints if move.hints is None else move.hints),
            )
        self._say(speaker, move.say)
        if move.to:
            dial = response.dial(
                action=action,
                timeout=self._phone.ring_seconds,
                caller_id=self._phone.caller_id or caller_id(parties, move.to),
            )
            (dial.number if is_number(move.to) else dial.sip)(
                move.to, url=self._address(move.briefing)
            )
        elif not action:
            response.hangup()
        return str(response)

    def briefing(self, words: str) -> str:
        """The call is put through once this ends."""
        self._say(response := VoiceResponse(), words)
        return str(response)

    def _say(self, speaker: VoiceResponse | Gather, words: str) -> None:
        for part in textwrap.wrap(_UNSPEAKABLE.sub(" ", words), _LONGEST_SAY):
            speaker.say(part, voice=self._phone.voice, language=self._locale)

    def _address(self, state: CallState | None) -> str | None:
        if state is None:
            return None
        return f"{self._phone.url}?{urlencode(state.model_dump(exclude_defaults=True))}"


def _fitting(hints: Sequence[str]) -> str | None:
    """As many of the first as fit. A comma would split one."""
    hints = [_UNSPEAKABLE.sub(" ", hint).replace(",", "")[:_LONGEST_HINT] for hint in hints]
    sizes = accumulate(len(escape(f"{hint}, ").encode()) for hint in hints)
    return ", ".join(hints[: sum(size <= _HINT_BYTES for size in sizes)]) or None


def _locale(language: str) -> str:
    """Twilio wants a region: fr-FR for fr, unless the bot says fr-CA."""
    base = language_of(language).code
    tags = language.replace("_", "-").split("-")[1:]
    tags += get_global("likely_subtags").get(base, "").split("_")[1:]
    return "-".join([base, *[tag.upper() for tag in tags if len(tag) == 2][:1]])
