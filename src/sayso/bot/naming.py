"""Giving an intent's former name to another, which the bot's files must not contradict."""

from collections.abc import Callable

from sqlalchemy import Connection

from sayso.bot.folder import SETTINGS, Bot
from sayso.bot.store import renames
from sayso.corpus import Corpus
from sayso.errors import ConflictError
from sayso.rules import Rules, gather_concepts, read_rules
from sayso.values import Dictionary


def freeing(bot: Bot, name: str) -> Callable[[Connection], None]:
    """Reads the files now, since turns wait while the change that it returns is being written.

    Examples are remembered one by one. A rule or a setting would pass to the new intent.
    """
    examples = bot.examples()
    places, digests = _mentions(bot, examples, name), renames.digests_of(examples, name)

    def free(connection: Connection) -> None:
        now = renames.read(connection).names
        if name in now and places:
            change = f"write {now[name]!r} instead" if now[name] else "take it out"
            restart = ", and restart the bot" if SETTINGS in places else ""
            raise ConflictError(
                f"{name!r} is still named in {', '.join(places[:5])}. First {change}{restart}."
            )
        renames.free(connection, name, digests)

    return free


def _mentions(bot: Bot, examples: Corpus, name: str) -> list[str]:
    options, phone = bot.options(), bot.settings.phone
    in_settings = name in (*options.get("intent_budgets", ()), *(phone.routes if phone else ()))
    places = [SETTINGS] * in_settings
    if "rules" in options:
        source = read_rules(options["rules"])
        concepts = gather_concepts(examples.concepts, source, options.get("values"))
        rules = Rules(source, Dictionary(concepts, bot.language))
        places += [f"{r.file}:{r.line}" for r in rules.rules if name in (rules.labels(r) or ())]
    return places
