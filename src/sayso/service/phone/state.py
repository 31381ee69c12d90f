"""Where a call stands. It travels in the URL that Twilio signs, so any replica can go on."""

from __future__ import annotations

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict


class CallState(BaseModel):
    """Twilio logs its URLs, so this never holds the caller's words or number."""

    model_config = ConfigDict(frozen=True)

    step: Literal["start", "ask", "confirm", "route", "person"] = "start"
    """What the next request answers: a question, or an attempt to transfer."""
    id: str | None = None
    """For the turn that the next request may bring. A retry comes with the same."""
    turns: int = 0
    kept: str | None = None
    """The id of the turn that `proposed` is about, if the store has it."""
    proposed: str | None = None
    second: str | None = None
    refused: tuple[str, ...] = ()
    asked_again: bool = False
    tries: int = 0
    """Of the present question, or of the person's line."""
    announced: float | None = None
    """When the caller was told of a transfer that they had not been asked about."""

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def packed(self) -> str:
        """In characters that no proxy rewrites, whatever an intent's name holds."""
        plain = self.model_dump_json(exclude_defaults=True).encode()
        return urlsafe_b64encode(plain).decode().rstrip("=")

    @classmethod
    def unpacked(cls, packed: str | None) -> Self:
        return cls.model_validate_json(urlsafe_b64decode(packed + "==")) if packed else cls()
