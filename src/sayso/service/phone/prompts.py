"""What the caller hears."""

from __future__ import annotations

from dataclasses import asdict

from sayso.bot import Prompts
from sayso.errors import OptionError
from sayso.lang import PhonePrompts, language_of, names_with


def prompts_for(given: Prompts, language: str) -> dict[str, str]:
    defaults = language_of(language).get(PhonePrompts)
    prompts = (asdict(defaults) if defaults else {}) | given.model_dump(exclude_none=True)
    if missing := [name for name in Prompts.model_fields if name not in prompts]:
        raise OptionError(
            f"there are default prompts in {names_with(PhonePrompts)}, not in {language!r}. "
            f"Give these under [phone.prompts]: {', '.join(missing)}."
        )
    return prompts
