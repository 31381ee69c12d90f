"""Checks that the parts of a loaded model fit together, since compiled loops check no index."""

from typing import get_args

import numpy as np

from sayso.compiled import Array
from sayso.features.encoder import Encoder
from sayso.intents.calibrator import SIGNALS
from sayso.intents.cascade import Cascade
from sayso.intents.composer import REJECT_SIGNALS, Composer
from sayso.intents.priority import PriorityDetector
from sayso.intents.sketch import Sketcher
from sayso.intents.spotter import HIDDEN
from sayso.intents.vectors import VectorClassifier
from sayso.model.normalisation import Numerals
from sayso.model.pipeline import Pipeline
from sayso.slots.crf import CrfTagger
from sayso.slots.hmm import ConceptDecoder
from sayso.slots.network import first_weights


def check_shapes(pipeline: Pipeline) -> None:
    """Raises a ValueError that names the first part that does not fit."""
    _require("numerals", pipeline.numerals in get_args(Numerals.__value__))
    _expect("thresholds", pipeline.accept_from, "f8", len(pipeline.intents) + 1)
    for chances in pipeline.act_intents.values():
        _require(
            "acts", all(name in pipeline.intents and 0 <= p < 1 for name, p in chances.items())
        )
    if pipeline.priority:
        _check_priority(pipeline.priority, pipeline)
    if pipeline.cascade:
        _check_cascade(pipeline.cascade, len(pipeline.intents), pipeline.encoder)
    if pipeline.composer:
        _check_composer(pipeline.composer, pipeline.cascade, pipeline.encoder)
    if pipeline.combiner:
        _require("rule combiner", pipeline.rules is not None)
        indices = [rule.index for rule in pipeline.rules.rules] if pipeline.rules else []
        _expect("rules' precision", pipeline.combiner.precision, "f8", max(indices, default=-1) + 2)
        _expect("rule combiner's weights", pipeline.combiner.weights, "f8", 3)
    tagger = pipeline.filler and pipeline.filler.tagger
    if isinstance(tagger, CrfTagger):
        _check_crf(tagger, pipeline.encoder)
    elif isinstance(tagger, ConceptDecoder):
        size = len(tagger.states) + 1
        _require("bigrams", tagger.state()["bigrams"].shape == (size, size))


def _check_priority(detector: PriorityDetector, pipeline: Pipeline) -> None:
    scorer, columns = detector.scorer, len(detector.intents)
    _require("priority intents", set(detector.intents) <= set(pipeline.intents))
    _expect("priority intents' levels", detector.levels, "f8", columns)
    if isinstance(scorer, VectorClassifier):
        _check_vector_classifier(scorer, columns, pipeline.encoder.size if pipeline.encoder else -1)
    else:
        for name, array, dtype, shape in scorer.expected(columns):
            _expect(name, array, dtype, *shape)


def _check_vector_classifier(classifier: VectorClassifier, columns: int, size: int) -> None:
    count = len(classifier.weights)
    _expect("landmarks", classifier.landmarks.codes, "i1", count, size)
    _expect("landmarks' weights", classifier.weights, "f4", count, columns)


def _check_cascade(cascade: Cascade, intents: int, encoder: Encoder | None) -> None:
    ensemble = cascade.ensemble
    classes, parts = ensemble.parts.shape
    _require("classes", 2 <= classes <= intents + 1)
    for name, array, dtype, shape in ensemble.words.expected(classes + parts):
        _expect(name, array, dtype, *shape)
    _expect("unconfirmed sentences", cascade.unconfirmed.keys, "u8", len(cascade.unconfirmed.keys))
    examples = ensemble.examples
    _expect("examples' words", examples.words, "u8", len(examples.words))
    _expect("examples' intents", examples.classes, "i8", len(examples.texts))
    _require("examples' intents", _below(examples.classes, classes - 1))
    for array in vars(ensemble.head_start).values() if ensemble.head_start else ():
        _expect("head start", array, "f4", classes)
    if asr_calibrator := cascade.asr_calibrator:
        chances = asr_calibrator.misheard, asr_calibrator.off_topic, asr_calibrator.noise
        _require("ASR calibrator", all(0 <= chance <= 1 for chance in chances))
        _require("ASR calibrator", abs(asr_calibrator.shift) + abs(asr_calibrator.slope) < 100)
    views = {"words", "word parts"} if parts else {"words"}
    calibrators = [(cascade.on_words, views)]
    if cascade.in_full:
        if not (encoder and ensemble.vector_classifier and examples.vectors):
            raise ValueError("the encoder's part is missing")
        _expect(
            "examples' vectors", examples.vectors.codes, "i1", len(examples.texts), encoder.size
        )
        _check_vector_classifier(ensemble.vector_classifier, classes + parts, encoder.size)
        on_vectors = {"meaning", "meaning parts"} if parts else {"meaning"}
        calibrators.append((cascade.in_full, views | on_vectors))
        if cascade.on_sketch:
            _check_sketcher(ensemble.sketcher, encoder.size)
            calibrators.append((cascade.on_sketch, views | on_vectors))
    _require("sketches' calibrator", cascade.in_full is not None or cascade.on_sketch is None)
    for calibrator, known in calibrators:
        _require("mix", bool(calibrator.mix) and calibrator.mix.keys() <= known)
        _expect("reject's weights", calibrator.off_topic, "f8", len(SIGNALS))
        _expect("confidence's weights", calibrator.right, "f8", len(SIGNALS))


def _check_composer(composer: Composer, cascade: Cascade | None, encoder: Encoder | None) -> None:
    if cascade is None:
        raise ValueError("the composer's classifiers are missing")
    _expect("composer's counts", composer.counts, "f8", len(cascade.ensemble.parts) - 1)
    intents, detectors = len(composer.combinations.intents), composer.detectors
    for name, array, dtype, shape in detectors.words.expected(intents):
        _expect(f"composer's {name}", array, dtype, *shape)
    _expect("composer's reject", composer.weighing.off_topic, "f8", REJECT_SIGNALS)
    _expect("composer's mix", composer.weighing.mix, "f8", 5 if detectors.spotter else 3)
    _expect("composer's rarities", detectors.rarities, "f8", intents)
    if detectors.vectors or detectors.spotter:
        if not (encoder and cascade.in_full and detectors.vectors and detectors.spotter):
            raise ValueError("the composer's encoder is missing")
        count = len(detectors.vectors.weights)
        _expect(
            "composer's landmarks", detectors.vectors.landmarks.codes, "i1", count, encoder.size
        )
        _expect("composer's weights", detectors.vectors.weights, "f4", count, intents)
        spotter, columns = detectors.spotter, intents + HIDDEN
        _expect("spotter's weights", spotter.weights, "f4", 2 * encoder.size, columns)
        _expect("spotter's offsets", spotter.offsets, "f4", columns)
        _expect("spotter's hidden weights", spotter.hidden_weights, "f4", HIDDEN, intents)


def _check_sketcher(sketcher: Sketcher | None, size: int) -> None:
    if sketcher is None:
        raise ValueError("the sketcher is missing")
    _expect("sketcher's directions", sketcher.directions.codes, "i1", size, size)
    for vector in sketcher.usual_bag, sketcher.lengths, sketcher.offset:
        _expect("sketcher's vectors", vector, "f4", size)


def _check_crf(tagger: CrfTagger, encoder: Encoder | None) -> None:
    state, labels = tagger.state(), tagger.labels
    linear, network = state["linear"], state["network"]
    count = len(linear["weights"])
    _expect("slots' features", linear["keys"], "u8", len(linear["keys"]))
    _expect("slots' starts", linear["starts"], "u4", len(linear["keys"]) + 2)
    _expect("slots' units", linear["units"], "u2", count)
    _expect("slots' weights", linear["weights"], "f4", count)
    _require("slots' transitions", linear["transitions"].shape == labels.barriers.shape)
    _require("slots' starts", _below(linear["starts"], count + 1))
    _require("slots' units", _below(linear["units"], len(labels.units)))
    if not network:
        return
    if encoder is None:
        raise ValueError("the slots' encoder is missing")
    _expect("network's features", network["keys"], "u8", len(network["keys"]))
    _require("network's scales", network["standard"].shape == (2, encoder.size))
    states = np.zeros((0, encoder.size))
    blank = first_weights(states, len(network["keys"]), labels, np.random.default_rng(0))
    for name, weights in blank.items():
        _expect(f"network's {name}", network["weights"][name], "f4", *weights.shape)


def _below(indices: Array, limit: int) -> bool:
    return bool(((indices >= 0) & (indices < limit)).all())


def _expect(name: str, array: Array, kind: str, *shape: int) -> None:
    _require(name, array.dtype == kind and array.shape == shape)


def _require(name: str, fits: bool) -> None:
    if not fits:
        raise ValueError(f"its parts do not fit together, at the {name}")
