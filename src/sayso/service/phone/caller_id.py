"""The number that a transfer shows. Twilio fails a transfer to a phone that has no valid one."""

import logging
import re
from typing import NamedTuple

from sayso.bot import is_number

# ANONYMOUS, RESTRICTED, UNAVAILABLE, BLOCKED and UNKNOWN on a keypad, which stand for no number.
_WITHHELD = ("+266696687", "+7378742833", "+86282452253", "+2562533", "+8656696")

log = logging.getLogger("sayso")


class Parties(NamedTuple):
    """Twilio's `From` and `To`: a number, "anonymous", "client:name" or a SIP address."""

    caller: str = ""
    called: str = ""


def caller_id(parties: Parties, destination: str) -> str | None:
    """For a bot that sets none. None leaves Twilio to show the caller's number."""
    if is_number(parties.caller) and parties.caller not in _WITHHELD:
        return None
    if not is_number(destination):
        # A SIP desk takes any name made of these characters.
        return re.sub(r"[^A-Za-z0-9+_.-]", "", _user(parties.caller)) or "anonymous"
    if is_number(called := _user(parties.called)):
        return called
    log.warning(
        "A call has no number that Twilio can show, so its transfer to a phone will fail. "
        "Set `caller_id` under [phone] to a number of your Twilio account."
    )
    return None


def _user(address: str) -> str:
    return re.sub(r"^(client|sips?):|[@;].*", "", address)
