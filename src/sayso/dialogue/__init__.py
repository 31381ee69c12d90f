"""The conversation, what callers say to any bot, and what follows a proposal, as feedback."""

from sayso.dialogue.acts import read_act
from sayso.dialogue.flow import take_turn
from sayso.dialogue.outcomes import Outcome, implicit_feedback, is_repeat, with_outcomes
from sayso.dialogue.prompting import PostReply, Prompter
from sayso.dialogue.script import PERSON, Script
from sayso.dialogue.state import DialogueState, FilledRequest, OpenRequest
from sayso.dialogue.wording import ValueWording
from sayso.values.replies import Reply, read_reply
from sayso.values.reply_patterns import reads_replies

__all__ = [
    "PERSON",
    "DialogueState",
    "FilledRequest",
    "OpenRequest",
    "Outcome",
    "PostReply",
    "Prompter",
    "Reply",
    "Script",
    "ValueWording",
    "implicit_feedback",
    "is_repeat",
    "read_act",
    "read_reply",
    "reads_replies",
    "take_turn",
    "with_outcomes",
]
