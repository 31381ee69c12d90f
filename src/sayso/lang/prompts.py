"""What a bot says in a conversation. `{about}` stands for the words that name a request."""

from typing import NamedTuple


class DefaultPrompts(NamedTuple):
    """In a language without this table, the bot's settings must give the prompts."""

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
    sorry: str
    """Comes before a question that is asked again."""
    read_back: str
    """Asks whether the `{values}` are right."""
    change: str
    """After a bare no to the read-back."""
    which: str
    """After a correction that fits several slots. `{values}` are the ways to take it."""
    refused: str
    """The bot's URL has refused the `{values}`."""
    offer: str
    """Offers other `{values}`."""
    failed: str
    """The bot's URL has failed. It may have served the request, so this claims neither."""
    more: str
    """After a request has been served."""
    go_on: str
    """Asks for a request, without the greeting."""
    resume: str
    """Asks whether the caller still wants a request that they turned away from."""
    wait: str
    """The caller has asked for a moment."""
    goodbye: str
