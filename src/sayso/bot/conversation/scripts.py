"""A bot's script, from `intents.yml` and its settings, as it last read without a fault."""

import logging
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sayso.bot.conversation.settings import ROUTING_PROMPTS
from sayso.bot.folder import INTENTS, BotFolder
from sayso.bot.phone_settings import Phone, to_destination
from sayso.bot.settings import BotSettings
from sayso.corpus import Fulfilment
from sayso.dialogue import PERSON, Script, ValueWording
from sayso.errors import DataError, OptionError, SaysoError
from sayso.formats.descriptions import read_fulfilments
from sayso.formats.files import replacing
from sayso.lang import language_of, names_with
from sayso.lang.prompts import DefaultPrompts

log = logging.getLogger("sayso")


class ScriptFile:
    """Threads share it. A copy of the last sound file lets the bot restart beside a faulty one."""

    def __init__(self, bot: BotFolder) -> None:
        self._bot, self._path = bot, bot.folder / INTENTS
        self._reading = threading.Lock()
        self._script: Script | None = None
        self._stamp: object = None

    def current(self) -> Script:
        with self._reading:
            stat = self._path.stat() if self._path.is_file() else None
            stamp = stat and (stat.st_mtime_ns, stat.st_size)
            if self._script is None or stamp != self._stamp:
                self._script, self._stamp = self._read(), stamp
            return self._script

    def _read(self) -> Script:
        settings, copy = self._bot.settings, self._bot.private / INTENTS
        try:
            script = script_of(settings, self._path)
        except (DataError, OptionError) as error:
            if not (self._script or copy.is_file()):
                raise
            script = self._script or script_of(settings, copy)
            log.warning("%s Calls go on with the last %s that was sound.", error, INTENTS)
            return script
        with suppress(SaysoError, OSError):  # with the disk full, calls still go on
            if self._path.is_file():
                with replacing(copy) as temporary:
                    temporary.write_bytes(self._path.read_bytes())
            else:
                copy.unlink(missing_ok=True)
        return script


def script_of(settings: BotSettings, path: Path) -> Script:
    fulfilments = read_fulfilments(path) if path.is_file() else {}
    only_routes = all(each.ends_call and not each.collect for each in fulfilments.values())
    script = Script(
        settings.base_language,
        ValueWording(settings.language),
        _prompts(settings, only_routes),
        fulfilments,
        default=Fulfilment(),
    )
    return _on_phone(script, settings.phone) if settings.phone else script


def _prompts(settings: BotSettings, only_routes: bool) -> dict[str, str]:
    defaults = language_of(settings.language).get(DefaultPrompts)
    prompts = defaults._asdict() if defaults else {}
    prompts |= settings.conversation.prompts.model_dump(exclude_none=True)
    prompts |= settings.phone.prompts.model_dump(exclude_none=True) if settings.phone else {}
    needed = ROUTING_PROMPTS if only_routes else DefaultPrompts._fields
    if missing := [name for name in needed if name not in prompts]:
        raise OptionError(
            f"there are default prompts in {names_with(DefaultPrompts)}, not in "
            f"{settings.language!r}. Give these under "
            f"[{'phone' if settings.phone else 'conversation'}.prompts]: {', '.join(missing)}."
        )
    return prompts


def _on_phone(script: Script, phone: Phone) -> Script:
    """A route is the `transfer` of an intent that `intents.yml` gives no other ending."""
    fulfilments = {name: _dialable(each) for name, each in script.fulfilments.items()}
    for intent, route in phone.routes.items():
        known = fulfilments.get(intent, Fulfilment())
        to = known.transfer if known.say or known.post else known.transfer or route.to
        fulfilments[intent] = replace(known, about=known.about or route.about, transfer=to)
    return replace(script, fulfilments=fulfilments, person=phone.person, default=None)


def _dialable(fulfilment: Fulfilment) -> Fulfilment:
    if fulfilment.transfer in (None, PERSON):
        return fulfilment
    try:
        return replace(fulfilment, transfer=to_destination(fulfilment.transfer))
    except ValueError as error:
        raise DataError(f"`transfer`: {error}.", fulfilment.place) from None
