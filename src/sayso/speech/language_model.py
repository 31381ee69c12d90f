"""A language model for one line's callers, mixed with the recogniser's general one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Final

from sayso.corpus import Concept
from sayso.errors import DataError, ModelError, OptionError
from sayso.formats.files import PathLike, replacing
from sayso.formats.outputs import LANGUAGE_MODEL, output
from sayso.lang import DEFAULT_LANGUAGE, base_language, language_of
from sayso.lang.speech import SpeechForms
from sayso.rules import RuleSource, rule_source
from sayso.speech.files import LOG_BASE, Pronunciations, SphinxFiles, check_language, extra
from sayso.speech.ngrams import END, START, General, Ngrams, Phrase, estimate
from sayso.speech.sources import SentenceSampler, trusted_text, ways_to_say
from sayso.speech.spelling import GAP, spoken_words
from sayso.utterance import Utterance

GENERAL_WORDS: Final = 1500
_UNHEARD_OF = 1e-8


@dataclass(frozen=True, repr=False)
class LanguageModel:
    ngrams: Ngrams
    sentences: int
    unpronounced: tuple[str, ...]
    """Words that no lexicon has, the most frequent first. They are left out."""

    @property
    def words(self) -> set[str]:
        return self.ngrams.chances[()].keys() - {START, END, GAP}

    def save(self, path: PathLike) -> None:
        """Write it in ARPA form, replacing an earlier one in one step."""
        with output(path, LANGUAGE_MODEL), replacing(path) as temporary:
            temporary.write_bytes("\n".join([*self.ngrams.arpa(), ""]).encode())

    def __repr__(self) -> str:
        return f"<LanguageModel of {len(self.words):,} words, from {self.sentences:,} sentences>"


def build_language_model(
    rows: Iterable[Utterance | str],
    *,
    concepts: Iterable[Concept] = (),
    rules: PathLike | RuleSource | None = None,
    language: str = DEFAULT_LANGUAGE,
    model: PathLike | None = None,
    dictionary: PathLike | None = None,
    general_words: int = GENERAL_WORDS,
) -> LanguageModel:
    """A trigram model of the rows, values and rules. Unconfirmed turns are left out.

    `model` and `dictionary` are those of `Sphinx`. The `general_words` commonest words of the
    language can be heard too: more of them make recognition slower.
    """
    check_language(model, language)
    if general_words < 0:
        raise OptionError(f"--general-words {general_words} cannot be used. Give 0 or more.")
    language, files = base_language(language), SphinxFiles.of(model)
    known = files.pronunciations(dictionary)
    sampler = SentenceSampler(concepts, rule_source(rules), language)
    said = list(_sentences(rows, sampler, language))
    forms = language_of(language).get(SpeechForms) or SpeechForms()
    sentences = [[part for word in words for part in _parts(word, known, forms)] for words in said]
    counts = Counter(word for words in sentences for word in words if word not in (START, END, GAP))
    pronounced = counts.keys() & known.keys()
    if not pronounced:
        raise DataError(
            "there is no word to build a language model from. Give examples, confirmed turns, "
            "values or rules, in words that the dictionary has."
        )
    general = _general(files, len(known))
    common = nlargest(general_words if files.general else 0, known, key=lambda w: general(w, ()))
    usable = pronounced | {START, END}
    ngrams = estimate(([w if w in usable else GAP for w in s] for s in sentences), common, general)
    missing = tuple(word for word, _ in counts.most_common() if word not in pronounced)
    return LanguageModel(ngrams, len(sentences), missing)


def _sentences(
    rows: Iterable[Utterance | str], sampler: SentenceSampler, language: str
) -> Iterator[Sequence[str]]:
    given = (Utterance(row) if isinstance(row, str) else row for row in rows)
    for row in sampler.masked(given):
        if words := spoken_words(trusted_text(row), language):
            yield (START, *words, END)
    for concept in sampler.concepts.values():
        yield from (spoken_words(way, language) for way in ways_to_say(concept))
    yield from sampler.phrases()


def _parts(word: str, known: Pronunciations, forms: SpeechForms) -> list[str]:
    """As the lexicon has it: don't for dont, or l' and abonnement for l'abonnement."""
    if word in known:
        return [word]
    for typed, listed in forms.contracted_endings.items():
        if word.endswith(typed) and (mended := word.removesuffix(typed) + listed) in known:
            return [mended]
    head, apostrophe, tail = word.partition("'")
    if apostrophe and head + "'" in known:
        return [head + "'", *_parts(tail, known, forms)]
    return [word]


def _general(files: SphinxFiles, words: int) -> General:
    """The model's own language model. Without one, every word is as likely as any other."""
    if files.general is None:
        return lambda word, context: 1 / (words + 1)
    sphinx = extra("pocketsphinx")
    sphinx.set_loglevel("FATAL")
    try:
        log_chance = sphinx.NGramModel.readfile(str(files.general)).prob
    except ValueError:
        raise ModelError(f"{files.general}: PocketSphinx cannot read it. Fetch it again.") from None

    def chance(word: str, context: Phrase) -> float:
        return max(LOG_BASE ** log_chance([word, *context[::-1]]), _UNHEARD_OF)

    return chance
