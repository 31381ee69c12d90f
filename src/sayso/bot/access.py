"""A bot's tokens, and the links that sign in to its page once.

A link's code is signed with the admin token, so whoever has that can make one for any replica.
"""

import base64
import hmac
import os
import secrets
import time
from functools import cached_property

from filelock import FileLock

from sayso.bot.folder import BotFolder
from sayso.bot.store import sign_ins
from sayso.errors import OptionError
from sayso.formats.files import replacing
from sayso.options import checks_arguments

_SHORTEST_TOKEN = 16
_LIFETIME = 15 * 60  # seconds
_ENCODED = "whsec_"
_ADDRESS = "address"  # a file in the bot's private folder


class Access:
    """`bot.access`."""

    def __init__(self, bot: BotFolder) -> None:
        self._bot = bot

    @cached_property
    def admin_token(self) -> str:
        """SAYSO_ADMIN_TOKEN, or else the bot's own, which is made on first use."""
        return _token_from("SAYSO_ADMIN_TOKEN") or self._own("admin-token", "")

    @cached_property
    def post_secret(self) -> str:
        """What signs the bot's posts: SAYSO_POST_SECRET, or else its own, made on first use."""
        secret = _token_from("SAYSO_POST_SECRET") or self._own("post-secret", _ENCODED)
        try:
            signing_key(secret)
        except ValueError:
            raise OptionError(f"a post secret must be Base64 after {_ENCODED}.") from None
        return secret

    def _own(self, name: str, prefix: str) -> str:
        path = self._bot.private / name
        with FileLock(f"{path}.lock"):
            if not path.exists() or len(path.read_text().strip()) < _SHORTEST_TOKEN:
                with replacing(path) as temporary:
                    temporary.chmod(0o600)
                    temporary.write_text(f"{prefix}{secrets.token_hex(24)}\n")
                path.chmod(0o600)
        return path.read_text().strip()

    @property
    def parsing_token(self) -> str | None:
        """SAYSO_TOKEN."""
        return _token_from("SAYSO_TOKEN")

    @checks_arguments
    def served_at(self, address: str) -> None:
        """Note where the bot is served, for `link`."""
        (self._bot.private / _ADDRESS).write_text(address)

    @checks_arguments
    def link(self, address: str | None = None) -> str:
        """It works once, within 15 minutes. By default, to where the bot was last served."""
        if address is None:
            if not (served := self._bot.private / _ADDRESS).is_file():
                cause = f"{self._bot.folder} has not been served from here. Give its --address."
                raise OptionError(cause)
            address = served.read_text()
        if not address.startswith(("http://", "https://")):
            raise OptionError("--address must begin with http:// or https://.")
        return new_link(address, self.admin_token)

    @checks_arguments
    def is_current(self, code: str) -> bool:
        """Whether a link's code is this bot's and has not expired. It may have been used."""
        claim, _, signature = code.rpartition(".")
        token = self.admin_token
        genuine = code.isascii() and hmac.compare_digest(signature, _signature(claim, token))
        return genuine and time.time() < _expiry(code)

    @checks_arguments
    def redeem(self, code: str) -> bool:
        """Use a link's code up. False if it is not current, or was used."""
        if not self.is_current(code):
            return False
        with self._bot.store.writing() as connection:
            return sign_ins.use(connection, code.rpartition(".")[0], _expiry(code))


def signing_key(secret: str) -> bytes:
    """A secret that starts with `whsec_` is in Base64, and any other stands for itself."""
    encoded = secret.removeprefix(_ENCODED)
    return secret.encode() if encoded == secret else base64.b64decode(encoded + "==")


def new_link(address: str, admin_token: str) -> str:
    claim = f"{int(time.time()) + _LIFETIME}.{secrets.token_hex(6)}"
    return f"{address.rstrip('/')}/admin/sign-in?code={claim}.{_signature(claim, admin_token)}"


def _token_from(variable: str) -> str | None:
    token = os.environ.get(variable, "").strip()
    if token and len(token) < _SHORTEST_TOKEN:
        cause = f"{variable} is easy to guess. Give {_SHORTEST_TOKEN} characters or more."
        raise OptionError(cause)
    return token or None


def _expiry(code: str) -> int:
    return int(code.partition(".")[0])


def _signature(claim: str, admin_token: str) -> str:
    return hmac.new(admin_token.encode(), f"link {claim}".encode(), "sha256").hexdigest()[:32]
