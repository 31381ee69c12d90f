"""What the call router says."""

from sayso.lang.phone_prompts import PhonePrompts

TABLE = PhonePrompts(
    ask="Hello. In a few words, what are you calling about?",
    again="Sorry, I didn't get that. Tell me what you need, or press 0 to speak to someone.",
    confirm="Are you calling about {about}?",
    second="Sorry. Is it about {about}?",
    keys="Please say yes or no, or press 1 for yes and 2 for no.",
    transfer="I'll put you through about {about}.",
    person="I'll put you through to someone who can help.",
    hold="Please hold the line.",
    closed="Sorry, nobody can take your call right now. Please call again later.",
)
