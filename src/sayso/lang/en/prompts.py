"""What a bot says in a conversation."""

from sayso.lang.prompts import DefaultPrompts

TABLE = DefaultPrompts(
    ask="Hello. In a few words, what are you calling about?",
    again="Sorry, I didn't get that. Tell me what you need, or press 0 to speak to someone.",
    confirm="Are you calling about {about}?",
    second="Sorry. Is it about {about}?",
    keys="Please say yes or no, or press 1 for yes and 2 for no.",
    transfer="I'll put you through about {about}.",
    person="I'll put you through to someone who can help.",
    hold="Please hold the line.",
    closed="Sorry, nobody can take your call right now. Please call again later.",
    sorry="Sorry, I didn't get that.",
    read_back="I have {values}. Is that right?",
    change="What should I change?",
    which="Do you mean {values}?",
    refused="Sorry, {values} is not possible.",
    offer="I can offer {values}. What would suit you?",
    failed="Sorry, I can't confirm that right now.",
    more="Is there anything else?",
    go_on="What can I do for you?",
    resume="Shall we go back to your earlier request, about {about}?",
    wait="Take your time.",
    goodbye="Thank you for calling. Goodbye.",
)
