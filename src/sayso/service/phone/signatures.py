"""Tells Twilio's requests from a stranger's."""

from collections.abc import Sequence

from starlette.datastructures import Headers, QueryParams
from twilio.request_validator import (
    HMAC_SHA1,
    HMAC_SHA256,
    SIGNATURE_HEADER,
    SIGNATURE_SETTINGS_HEADER,
    RequestValidator,
    get_signature_algorithm,
)


class SignatureCheck:
    """Twilio signs with the account's auth token, or with a shared key if a header says so."""

    def __init__(self, auth_token: str, shared_keys: Sequence[str]) -> None:
        self._with_token = [RequestValidator(auth_token)] if auth_token else []
        self._with_keys = [RequestValidator(secret) for secret in shared_keys]

    def passes(self, url: str, form: QueryParams, headers: Headers) -> bool:
        settings = headers.get(SIGNATURE_SETTINGS_HEADER)
        algorithm = get_signature_algorithm(settings).upper()
        # The library would log each unknown algorithm, and so let anyone write to the log.
        return algorithm in (HMAC_SHA1, HMAC_SHA256) and any(
            validator.validate(url, form, headers.get(SIGNATURE_HEADER, ""), algorithm)
            for validator in (self._with_keys if settings else self._with_token)
        )
