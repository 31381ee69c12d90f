"""What callers say of values in a conversation reaches the next version's tagger."""

import sayso


def test_a_bot_learns_a_slot_from_its_calls(folder, caller_of):
    def notes(bot):
        parse = bot.live.model.parse("pay by card for parking")
        return [slot.value for slot in parse.slots if slot.name == "note"]

    with sayso.Bot(folder) as bot:
        assert notes(bot) == []
        for note in "rent", "lunch", "postage", "tickets", "tuition", "storage":
            caller = caller_of(bot)
            caller.say(f"pay by card for {note}", "yes", "4111 1111 1111 1111", note, "yes")
            assert caller.done == [("pay", {"card": "4111111111111111", "note": note})]
        assert bot.retrain().status == "live"
        assert notes(bot) == ["parking"]
