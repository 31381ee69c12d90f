"""A call router, as a Twilio voice webhook."""

import os
from importlib.util import find_spec

from fastapi import APIRouter

from sayso.bot import Phone
from sayso.errors import OptionError
from sayso.service.line import Line


def phone_router(line: Line, phone: Phone) -> APIRouter:
    """Refuses at once what would otherwise fail with a caller on the line."""
    if find_spec("twilio") is None:
        raise OptionError("[phone] needs Twilio's library: pip install 'sayso[twilio]'")
    token = os.environ.get("TWILIO_AUTH_TOKEN", "").strip()
    shared_keys = os.environ.get("TWILIO_SHARED_KEY", "").replace(",", " ").split()
    if not (token or shared_keys):
        raise OptionError(
            "[phone] needs TWILIO_AUTH_TOKEN, to tell Twilio's requests from a stranger's. "
            "Set it to the auth token in Twilio's console, or, if Twilio signs with a shared key, "
            "set TWILIO_SHARED_KEY to that key's secret."
        )
    line.bot.script  # noqa: B018  (reading it checks the prompts and the transfers)
    from sayso.service.phone.signatures import SignatureCheck
    from sayso.service.phone.webhook import Webhook

    return Webhook(line, phone, SignatureCheck(token, shared_keys)).router
