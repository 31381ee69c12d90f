"""Links that sign in to a bot's page once.

A link's code is signed with the admin token, so whoever has that can make one for any replica.
"""

import hmac
import secrets
import time

from sayso.bot.store import Store, sign_ins

_LIFETIME = 15 * 60  # seconds


def new_link(address: str, admin_token: str) -> str:
    claim = f"{int(time.time()) + _LIFETIME}.{secrets.token_hex(6)}"
    return f"{address.rstrip('/')}/admin/sign-in?code={claim}.{_signature(claim, admin_token)}"


def is_current(code: str, admin_token: str) -> bool:
    """Whether the code is this bot's and has not expired. It may have been used."""
    claim, _, signature = code.rpartition(".")
    genuine = code.isascii() and hmac.compare_digest(signature, _signature(claim, admin_token))
    return genuine and time.time() < _expiry(code)


def redeem(store: Store, code: str, admin_token: str) -> bool:
    if not is_current(code, admin_token):
        return False
    with store.writing() as connection:
        return sign_ins.use(connection, code.rpartition(".")[0], _expiry(code))


def _expiry(code: str) -> int:
    return int(code.partition(".")[0])


def _signature(claim: str, admin_token: str) -> str:
    return hmac.new(admin_token.encode(), f"link {claim}".encode(), "sha256").hexdigest()[:32]
