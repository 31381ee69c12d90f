"""What the call router says. `{about}` stands for the words that name a route."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PhonePrompts:
    """In a language without this table, the bot's settings must give every prompt."""

    ask: str
    """Opens the call."""
    again: str
    """After silence or a reject. It names key 0, for a person."""
    confirm: str
    """Asks whether the first guess is right."""
    second: str
    """Offers the second guess, after a no."""
    keys: str
    """After an unclear answer. It names key 1 for yes and 2 for no."""
    transfer: str
    """Announces a transfer to a route."""
    person: str
    """Announces a transfer to the person."""
    hold: str
    """Before the person's line is tried again."""
    closed: str
    """Ends a call that nobody could take."""
