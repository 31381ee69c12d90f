"""The conversation of `sayso.dialogue`, on a bot: its files, its model, its store and its posts."""
