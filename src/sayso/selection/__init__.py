"""What is worth a person's time: rows to label, and candidates for new intents."""

from sayso.selection.choice import Choice
from sayso.selection.discovery import Group, discover

__all__ = ["Choice", "Group", "discover"]
