"""The turns that a conversation has served, and how they are sealed for the store."""

import base64
import hashlib
import hmac
import zlib
from dataclasses import dataclass, field, replace
from functools import cache

from cryptography.fernet import Fernet, InvalidToken
from pydantic import TypeAdapter

from sayso.dialogue import DialogueState, FilledRequest, OpenRequest
from sayso.formats import dumps
from sayso.parse import Decision
from sayso.utterance import Utterance

_OF_ROUTING = ("start", "request", "more", "confirm")


@dataclass(frozen=True)
class BotTurn:
    """The bot's answer to one turn of a conversation."""

    say: str
    expects: str | None
    """`request`, `yes_no`, a slot's name, or None once the call is over."""
    done: tuple[FilledRequest, ...] = ()
    """The requests that this turn completed."""
    transfer: str | None = None
    """Where the call is to go: an address, or "person"."""
    collected: tuple[FilledRequest, ...] = ()
    """With a transfer, the open requests and all the values that were heard, confirmed or not."""
    briefing: str = ""
    """With a transfer, the values in words, for whoever takes the call."""
    hints: tuple[str, ...] = ()
    """Phrases for the recogniser to expect in the next turn."""
    turn: int = 0
    retry: bool = False
    """The bot had already served this turn."""
    decision: Decision | None = None
    """If the turn was taken as a request, what was decided of it."""
    stored: bool = True
    bookmark: str = field(default="", repr=False)
    """For the next turn, should the store be down. It holds none of the caller's words."""


@dataclass
class Lessons:
    """What a turn put in the store, by the ids of stored turns, so that it can be taken back."""

    turns: list[str] = field(default_factory=list)
    answers: list[tuple[str, str]] = field(default_factory=list)
    """With the intent that was proposed."""
    slot_answers: list[str] = field(default_factory=list)


@dataclass
class ServedTurn:
    number: int
    id: str | None
    heard: str
    """The `digest_of` what the caller did."""
    state: DialogueState
    """After the turn."""
    say: str = ""
    done: list[FilledRequest] = field(default_factory=list)
    lessons: Lessons = field(default_factory=Lessons)
    post_key: str | None = None
    """That of its last post. A turn that has posted cannot be taken back."""
    post_until: float = 0
    """When its post is over, or else the process that made it has died."""


@cache
def _adapter() -> TypeAdapter[list[ServedTurn]]:
    return TypeAdapter(list[ServedTurn])


def digest_of(row: Utterance, key: str) -> str:
    return hashlib.sha256(dumps([row.text, key]).encode()).hexdigest()[:16]


class Seal:
    """A call's values must be whole, so they are encrypted, under a key that the store lacks."""

    def __init__(self, secret: str) -> None:
        key = hmac.digest(secret.encode(), b"conversations", "sha256")
        self._cipher = Fernet(base64.urlsafe_b64encode(key))

    def close(self, served: list[ServedTurn]) -> bytes:
        plain = _adapter().dump_json(served, exclude_defaults=True)
        return self._cipher.encrypt(zlib.compress(plain))

    def open(self, sealed: bytes) -> list[ServedTurn] | None:
        """None if it was closed under another key."""
        try:
            return _adapter().validate_json(zlib.decompress(self._cipher.decrypt(sealed)))
        except InvalidToken:
            return None


def bookmark_of(served: ServedTurn) -> str:
    """Empty once values are being collected. In characters that no proxy rewrites."""
    state = served.state
    if state.step not in _OF_ROUTING:
        return ""

    def bare(request: OpenRequest) -> OpenRequest:
        return replace(request, values={}, offers={}, doubted={}, day_part=None, agreed=False)

    requests, second = list(map(bare, state.requests)), state.second and bare(state.second)
    state = replace(
        state, requests=requests, second=second, served=[], choices={}, said=state.question
    )
    plain = _adapter().dump_json(
        [ServedTurn(served.number, None, "", state)], exclude_defaults=True
    )
    return base64.urlsafe_b64encode(plain).decode().rstrip("=")


def from_bookmark(bookmark: str) -> DialogueState | None:
    try:
        (served,) = _adapter().validate_json(base64.urlsafe_b64decode(bookmark + "=="))
    except ValueError:
        return None
    return served.state if bookmark == bookmark_of(served) else None
