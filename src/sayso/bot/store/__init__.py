"""What a bot remembers. Each module has plain functions over a connection from `Store`."""

from sayso.bot.store.database import Store

__all__ = ["Store"]
