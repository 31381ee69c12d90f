"""Yes or no, as the answer to a question. Elsewhere in a sentence those words give no value."""

from sayso.values.replies import read_reply
from sayso.values.reply_patterns import reads_replies
from sayso.values.words import Readings, Words


def yes_or_no(words: Words, at: int) -> Readings[bool | None]:
    if words.marked and at == 0 and reads_replies(words.language):
        answer = read_reply(words.text, words.language).answer
        yield (None if answer == "unclear" else answer == "yes"), len(words)
