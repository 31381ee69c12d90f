"""`sayso lm` and `sayso adapt`."""

import logging
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.files import (
    DictionaryFile,
    LanguageModelFile,
    RecogniserFolder,
    read_data,
)
from sayso.cli.options import (
    Data,
    IntentColumn,
    Language,
    OptionalData,
    TextColumn,
    with_training_options,
)
from sayso.errors import DataError, OptionError

if TYPE_CHECKING:
    from sayso.formats import OutputKind
    from sayso.speech import LanguageModel

# One line, in one of the services' forms.
_HINTS = re.compile(r'(?:\{"(?:speechContexts|phraseList)".*|\[".*"\[unk\]"\]|[^"\0\n]*)\s*')
_LONGEST_HINTS = 1 << 22

log = logging.getLogger("sayso")


def lm(
    data: OptionalData = None,
    *,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The file to write. Without it, hints are printed."),
    ] = None,
    hints: Annotated[
        str | None,
        typer.Option(
            metavar="SERVICE",
            help="Write phrase hints instead: twilio, google, deepgram, azure, vosk or whisper.",
        ),
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A rule file or folder.")
    ] = None,
    values: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A concept dictionary.")
    ] = None,
    general_words: Annotated[
        int | None,
        typer.Option(metavar="N", help="Common words to add, 1500 by default. More are slower."),
    ] = None,
    recogniser: RecogniserFolder = None,
    dictionary: DictionaryFile = None,
    language: Language = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
) -> None:
    """Build a recogniser's language model (ARPA) or phrase hints from rows, values and rules."""
    from sayso.formats import LANGUAGE_MODEL, check_output
    from sayso.speech import (
        GENERAL_WORDS,
        build_language_model,
        phrase_hints,
        service_named,
        written,
    )

    if out:
        kind = _hints_kind() if hints else LANGUAGE_MODEL
        check_output(out, kind, [*(data or ()), rules, values, dictionary])
    if hints:
        service_named(hints)
        if recogniser or dictionary or general_words is not None:
            raise OptionError(
                "--recogniser, --dictionary and --general-words do not go with --hints."
            )
    elif not out:
        raise OptionError("give --out FILE for a language model, or --hints SERVICE for hints.")
    rows, given = _sources(data, rules, values, language, (text_column, intent_column))
    if hints:
        phrases = phrase_hints(rows, **given, service=hints)
        if not phrases:
            raise DataError("nothing here gives a hint. Give examples, values or rules.")
        if not out:
            print(written(phrases, hints))
            return
        _write_hints(written(phrases, hints), out)
        log.info(f"Wrote {out}: {len(phrases):,} hints for {hints}.")
    elif out:
        size = GENERAL_WORDS if general_words is None else general_words
        built = build_language_model(
            rows, **given, model=recogniser, dictionary=dictionary, general_words=size
        )
        built.save(out)
        _report(built, out)


def _sources(
    data: list[Path] | None,
    rules: Path | None,
    values: Path | None,
    language: str | None,
    columns: tuple[str | None, str | None],
) -> tuple[Any, dict[str, Any]]:
    """The rows, and the other arguments that language models and hints have in common."""
    from sayso.corpus import Corpus
    from sayso.formats import settle_language
    from sayso.rules import gather_concepts, rule_source
    from sayso.speech import is_unheard, trusted_text, ways_to_say
    from sayso.utterance import Utterance

    if not (data or rules or values):
        raise OptionError("there is nothing to build from. Give data files, --values or --rules.")
    corpus, source = read_data(data, *columns, language), rule_source(rules)
    concepts = gather_concepts(corpus.concepts, source, values)
    texts = [text for row in corpus if (text := trusted_text(row))]
    if left := len(corpus) - len(texts):
        cause = "have no transcript" if all(map(is_unheard, corpus)) else "nobody confirmed"
        log.info(f"Left out {left:,} of {len(corpus):,} rows, turns that {cause}.")
    sample = texts or [way for concept in concepts for way in ways_to_say(concept)]
    said = Corpus(tuple(map(Utterance, sample)), corpus.language, descriptions=corpus.descriptions)
    language = settle_language(language, said, source.language if source else None).code
    log.info("Language: %s.", language)
    return corpus, {"concepts": concepts, "rules": source, "language": language}


def _hints_kind(new_hints: str | None = None) -> OutputKind:
    """Any line of words passes for hints, so half of its phrases must be among the new ones."""
    from sayso.formats import OutputKind

    def recognise(path: Path) -> bool:
        with path.open(encoding="utf-8", errors="replace") as file:
            text = file.read(_LONGEST_HINTS)
        old, new = (set(re.findall(r'\w[^,&"\n]*', hints)) for hints in (text, new_hints or text))
        return bool(_HINTS.fullmatch(text)) and 2 * len(old & new) >= len(old)

    return OutputKind("list of hints", recognise, doubtful=True)


def _write_hints(hints: str, out: Path) -> None:
    from sayso.formats import output, replacing

    with output(out, _hints_kind(hints)), replacing(out) as temporary:
        temporary.write_text(hints + "\n", "utf-8")


def _report(built: LanguageModel, out: Path) -> None:
    log.info(f"Wrote {out}: {len(built.words):,} words, from {built.sentences:,} sentences.")
    if missing := built.unpronounced:
        log.warning(
            f"Words with no pronunciation cannot be heard: {len(missing):,}, listed on standard "
            "output with the most frequent first. Add those that matter to a --dictionary."
        )
        print("\n".join(missing))


@with_training_options
def adapt(
    data: Data,
    *,
    model: Annotated[Path, typer.Option("--model", metavar="MODEL", help="The model in use.")],
    test: Annotated[
        list[Path],
        typer.Option(metavar="DATA", help="Held-out rows with audio, and a label or a yes."),
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder for model.sayso and language.arpa.")
    ],
    recogniser: RecogniserFolder = None,
    language_model: LanguageModelFile = None,
    dictionary: DictionaryFile = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    options: dict[str, Any],
) -> None:
    """Learn a model and a language model from examples and turns. Keep them unless IER rises.

    Training options that are left out are those of the model in use.
    """
    from tempfile import TemporaryDirectory

    import sayso
    from sayso.formats import LANGUAGE_MODEL, MODEL, check_output, output, replacing
    from sayso.speech import Sphinx
    from sayso.training import (
        Pair,
        build_pair,
        check_held_out,
        compare,
        options_like,
        with_concepts_of,
    )

    files = out / "model.sayso", out / "language.arpa"
    for file, kind in zip(files, (MODEL, LANGUAGE_MODEL), strict=True):
        check_output(file, kind, [*data, *test, model, language_model, dictionary])
    understanding = sayso.load(model)
    options = options_like(understanding, options)
    language = options["language"]
    current = Pair(understanding, Sphinx(recogniser, language_model, dictionary, language=language))
    reading = text_column, intent_column, language, understanding.intents
    corpus, held = read_data(data, *reading), read_data(test, *reading, split="test")
    rows = check_held_out(held, corpus)
    with TemporaryDirectory() as folder:
        built = Path(folder, files[1].name)
        candidate = build_pair(
            with_concepts_of(understanding, corpus), built, current.recogniser, **options
        )
        comparison = compare(current, candidate, rows)
        print(comparison)
        if not comparison.keep:
            log.warning("The new pair makes more errors, so nothing is written.")
            raise typer.Exit(3)
        with output(files[1], LANGUAGE_MODEL), replacing(files[1]) as temporary:
            temporary.write_bytes(built.read_bytes())
            candidate.model.save(files[0])
    log.info("Wrote %s and %s. Use them together.", *files)
