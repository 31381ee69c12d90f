"""Reads what callers say to any bot, and turns what follows a proposal into feedback."""

from sayso.dialogue.acts import read_act
from sayso.dialogue.outcomes import Outcome, implicit_feedback, is_repeat, with_outcomes
from sayso.values.replies import Reply, read_reply
from sayso.values.reply_patterns import reads_replies

__all__ = [
    "Outcome",
    "Reply",
    "implicit_feedback",
    "is_repeat",
    "read_act",
    "read_reply",
    "reads_replies",
    "with_outcomes",
]
