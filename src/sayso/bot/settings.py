"""A bot's `settings.toml`."""

import difflib
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from sayso.bot.conversation.settings import Conversing
from sayso.bot.phone_settings import Phone
from sayso.errors import DataError, OptionError
from sayso.formats.files import read_text
from sayso.formats.language import option_code
from sayso.settings import SETTINGS, Settings

_ELSEWHERE = ("language", "rules", "values", "traffic_sample")  # its callers are its sample
_TRAINING = [name for name in SETTINGS if name not in _ELSEWHERE]
"""A bot has its language at the top of the file, and its rules and values beside it."""


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Retraining(_Section):
    automatic: bool = True
    after: Annotated[int, Field(ge=1)] = 100
    promotion: Literal["automatic", "manual"] = "automatic"


class Budgeting(_Section):
    measured: bool = True


class Privacy(_Section):
    masked_slots: tuple[str, ...] = ()


class Storage(_Section):
    url: str | None = None
    keep_days: Annotated[int, Field(ge=1, le=100_000)] | None = None


class Speech(_Section):
    recogniser: str | None = None
    dictionary: str | None = None
    keep_audio: bool = False


class BotSettings(_Section):
    language: str
    training: dict[str, Any] = Field(default_factory=dict)
    """Options of `sayso.train`."""
    budget: Budgeting = Budgeting()
    retraining: Retraining = Retraining()
    privacy: Privacy = Privacy()
    store: Storage = Storage()
    conversation: Conversing = Conversing()
    speech: Speech | None = None
    phone: Phone | None = None

    @field_validator("language")
    @classmethod
    def _known(cls, language: str) -> str:
        try:
            option_code(language)
        except OptionError:
            raise ValueError("give a code such as en or fr") from None
        return language

    @property
    def base_language(self) -> str:
        return option_code(self.language) or self.language


def read_settings(path: Path) -> BotSettings:
    try:
        settings = BotSettings.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"this is not valid TOML: {error}.", str(path)) from None
    except ValidationError as error:
        raise DataError(_cause(error.errors()[-1]), str(path)) from None
    for name, value in settings.training.items():
        if name not in _TRAINING:
            raise DataError(_no_such(f"training.{name}"), str(path))
        try:
            Settings.of({name: value})
        except OptionError as error:
            raise DataError(f"`training.{name}`: {error}", str(path)) from None
    return settings


def _cause(fault: Any) -> str:
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] != "extra_forbidden":
        return f"`{key}`: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
    return _no_such(key)


def _no_such(key: str) -> str:
    sections: dict[str, Iterable[str]] = {
        "training": _TRAINING,
        "budget": Budgeting.model_fields,
        "retraining": Retraining.model_fields,
        "privacy": Privacy.model_fields,
        "store": Storage.model_fields,
        "conversation": Conversing.model_fields,
        "speech": Speech.model_fields,
        "phone": Phone.model_fields,
    }
    known = list(BotSettings.model_fields)
    known += [f"{section}.{name}" for section, names in sections.items() for name in names]
    close = difflib.get_close_matches(key, known, 1)
    return f"there is no setting `{key}`." + (f" Did you mean `{close[0]}`?" if close else "")
