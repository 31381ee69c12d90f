"""Evidence in, model out."""

from collections.abc import Sequence
from typing import Any

from sayso.corpus import Corpus
from sayso.errors import DataError, OptionError
from sayso.intents.classifier import classifier_named
from sayso.masking import with_stand_ins
from sayso.model import Model
from sayso.model.acts import fit_act_intents
from sayso.model.pipeline import Pipeline
from sayso.model.settings import settings_to_keep
from sayso.model.tagging import training_rows
from sayso.options import check_name
from sayso.settings import Settings
from sayso.slots import SlotFiller
from sayso.training.composition import fit_composer
from sayso.training.evidence import Data, as_corpus, review_labels, review_rules
from sayso.training.intents import fit_to_labels, refit_with_traffic
from sayso.training.masking import masked_rows, with_masked_examples
from sayso.training.out_of_fold import HeldOut
from sayso.training.priority import fit_priority
from sayso.training.requests import by_request
from sayso.training.resources import Resources
from sayso.training.rule_precision import RulePrecision
from sayso.training.supervision import gather_supervision
from sayso.training.thresholds import fit_accept, settle_above_accept
from sayso.training.traffic_sample import read_sample, with_measured_thresholds
from sayso.utterance import Utterance


def train(data: Data = (), **options: Any) -> Model:
    """Learn intents and slots from whatever the rows and rules say. `options` are `Settings`."""
    # 1. What is given, with a stand-in for each secret, and with its numbers spelled out.
    settings = Settings.of(options)
    corpus, sample = read_sample(as_corpus(data, settings.language), settings)
    _check_evidence(corpus, settings)
    resources = Resources.of(corpus, settings)
    masked = by_request(masked_rows(corpus, resources), corpus.descriptions, resources, settings)
    review_labels([row for row in masked if row.labelled], corpus.descriptions, resources.language)
    rows = with_stand_ins(masked, resources.language)
    normalised = resources.normalised(rows)
    labelled = [row for row in rows if row.labelled]

    # 2. How far the rules can be trusted, and so which rows have a class to learn.
    rules = resources.remembering_rules
    review_rules(rules.intents if rules else (), labelled)
    rule_precision = RulePrecision.of(rules, resources, labelled) if rules else None
    supervision = gather_supervision(rows, corpus.descriptions, rule_precision, resources, settings)
    classes = supervision.intents
    intents = tuple(dict.fromkeys([*classes, *(rules.intents if rules else ())]))
    for intent in settings.intent_budgets:
        check_name("intent", intent, intents)

    # 3. The classifiers, calibrated on rows that they had not seen.
    cascade, composer, held_out = None, None, HeldOut.empty()
    if classes and settings.classifier != "none":
        # Now, or a smaller fold would first run to its end.
        classifier_named(settings.classifier).check_size(len(supervision.rows), len(classes))
        fitted = fit_to_labels(supervision, classes, resources, settings)
        fitted = refit_with_traffic(fitted, supervision, resources, settings)
        cascade = fitted.cascade
        composer, held_out = fit_composer(fitted, resources.encoder, settings)

    # 4. What a rule's vote weighs against theirs.
    combiner = None
    if rule_precision:
        combiner, held_out = rule_precision.fit_combiner(held_out if cascade else None, intents)

    # 5. The confidence from which a turn is accepted.
    untaught = supervision.untaught.difference(rules.intents if rules else ())
    accept_from = fit_accept(held_out, intents, settings, untaught)
    cascade = cascade and settle_above_accept(cascade, held_out)
    cascade = cascade and with_masked_examples(cascade, masked, rows, normalised)

    # 6. The slots.
    filler = fit_slots(rows, resources, settings)

    pipeline = Pipeline(
        language=resources.language,
        intents=intents,
        accept_from=accept_from,
        dictionary=resources.dictionary,
        encoder=resources.encoder,
        cascade=cascade,
        composer=composer,
        rules=resources.rules,
        combiner=combiner,
        filler=filler,
        priority=fit_priority(corpus.priority, supervision, resources, settings.seed),
        act_intents=fit_act_intents(supervision.rows, resources.view(supervision.rows)),
    )
    model = Model(pipeline, settings_to_keep(settings))

    # 7. Real traffic, where it is given, sets the thresholds in place of the held-out examples.
    return with_measured_thresholds(model, sample, settings) if sample else model


def fit_slots(
    rows: Sequence[Utterance], resources: Resources, settings: Settings
) -> SlotFiller | None:
    if not resources.dictionary.concepts and not any(r.slots or r.feedback_slots for r in rows):
        return None
    return SlotFiller.fit(
        training_rows(rows, resources.normalised(rows), resources.dictionary),
        resources.dictionary,
        encoder=resources.encoder,
        tagger=settings.tagger,
        markers=settings.markers,
        history=settings.history,
        lexical_classes=settings.lexical_classes,
        seed=settings.seed,
    )


def _check_evidence(corpus: Corpus, settings: Settings) -> None:
    if settings.rules is not None or any(row.slots for row in corpus):
        return
    if settings.classifier == "none":
        raise OptionError("--classifier none leaves nothing to find intents with. Give --rules.")
    if corpus.descriptions:
        return
    if not corpus:
        raise DataError("there are no rows to learn from. Give a data file, or --rules.")
    if not any(row.intent if row.labelled else row.yeses for row in corpus):
        raise DataError(
            f"none of the {len(corpus):,} rows has an intent, so there is nothing to learn. "
            "Label some (`sayso select` picks the most useful), describe the intents, "
            "or give --rules."
        )
