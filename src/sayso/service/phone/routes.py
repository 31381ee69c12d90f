"""Where each intent's calls go, under the names that intents have today."""

from __future__ import annotations

import difflib
import logging
from collections.abc import Callable, Mapping

from sayso.bot import LiveVersion, Route
from sayso.features import name_as_words

log = logging.getLogger("sayso")


def route_of(
    intent: str, routes: Mapping[str, Route], follow: Callable[[str], str | None]
) -> Route | None:
    """After a merge, the route of the intent that took the others in comes first."""
    former = (route for name, route in routes.items() if follow(name) == intent)
    return routes.get(intent) or next(former, None)


def spoken_name(intent: str, route: Route) -> str:
    return route.about or name_as_words(intent)


def report_strays(routes: Mapping[str, Route], live: LiveVersion) -> None:
    """A warning only: the intent may be about to get its first labels."""
    for name in routes:
        if live.follow(name) not in live.intents:
            close = difflib.get_close_matches(name, live.intents, 1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            log.warning("[phone.routes]: the bot has no intent named %r.%s", name, hint)
