"""What a bot masks: in its examples, and in stored turns once a model can find its named slots."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.bot.folder import BotFolder
from sayso.bot.models import fetch_model, slots_in
from sayso.bot.store import erasure, evidence, turns, versions
from sayso.masking import Masker, is_personal, with_stand_ins
from sayso.threads import chunks
from sayso.utterance import Utterance

_AT_ONCE = 500


def masked_examples(rows: Sequence[Utterance], masker: Masker) -> list[Utterance]:
    """For git: with other columns masked too, and no caller's number as an id."""
    pseudonyms: dict[str, str] = {}

    def pseudonym(name: str | None) -> str | None:
        if name is None or not is_personal(name):
            return name
        return pseudonyms.setdefault(name, f"masked-{len(pseudonyms) + 1}")

    return [
        replace(
            masker.row(row),
            id=pseudonym(row.id),
            dialogue=pseudonym(row.dialogue),
            extra=masker.extra(row.extra),
        )
        for row in rows
    ]


def mask_named_slots(bot: BotFolder) -> None:
    """In the turns that were imported, or came before the live model had learnt those slots."""
    masker = bot.masker()
    if not masker.slots:
        return
    with bot.store.reading() as connection:
        live = versions.live(connection)
    if not (live and live.files):
        return
    model = fetch_model(bot, live.files)
    for part in chunks(evidence.gather(bot.store), _AT_ONCE):
        rows = with_stand_ins((known.row.observed() for known in part), bot.language)
        exposed = {}
        for known, row, parse in zip(part, rows, model.parse_many(rows), strict=True):
            found = () if known.row.slots is not None else slots_in(model, row, parse)
            if masker.row(known.row, found) is not known.row:
                exposed[known.seq] = known.row.slots, found
        if exposed:
            with bot.store.writing() as connection:
                for turn in turns.at(connection, list(exposed)):
                    erasure.mask_again(connection, turn, masker, *exposed[turn.seq])
