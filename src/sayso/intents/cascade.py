"""Words first, then a sketch of the encoder's vector, and the encoder for what is left."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sayso.compiled import Array, compiled
from sayso.features.batch import Batch
from sayso.features.encoder import Encoder
from sayso.intents.asr import AsrCalibrator
from sayso.intents.calibrator import Calibrator, Predictions
from sayso.intents.ensemble import Ensemble, Scores
from sayso.intents.unconfirmed import Unconfirmed

NEVER = 2.0
"""A level that no chance reaches."""


@dataclass(frozen=True)
class Cascade:
    ensemble: Ensemble
    on_words: Calibrator
    in_full: Calibrator | None
    settled: float
    """Words alone decide when they give the first intent at least this chance."""
    asr_calibrator: AsrCalibrator | None = None
    """Fitted if the rows had the recogniser's confidence. The model applies it, after the rules."""
    on_sketch: Calibrator | None = None
    sketch_settled: float = NEVER
    unconfirmed: Unconfirmed = field(default_factory=Unconfirmed)

    def predict(self, batch: Batch, encoder: Encoder | None) -> Predictions:
        scores = self.ensemble.on_words(batch)
        predictions = self.on_words.predict(scores)
        (rest,) = (predictions.chances[:, 0] < self.settled).nonzero()
        if encoder and len(rest):
            rest = self._sketch(batch, encoder, scores, predictions, rest)
        if self.in_full and encoder and len(rest):
            part = batch.take(rest)
            if part.vectors is None:
                part = part.with_vectors(encoder.embed(part.texts, part.language))
            in_full = self.ensemble.with_encoder(part, scores.take(rest))
            predictions.revise(rest, self.in_full.predict(in_full))
        tokens, _, bounds = batch.hypotheses
        _reject_wordless(tokens.bounds, bounds, predictions.chances, predictions.reject)
        return predictions

    def _sketch(
        self, batch: Batch, encoder: Encoder, scores: Scores, predictions: Predictions, rest: Array
    ) -> Array:
        """Revise the predictions at `rest`, and return the positions that are still unsettled."""
        if self.on_sketch is None or batch.vectors is not None:  # then there is nothing to spare
            return rest
        bags = encoder.bags([batch.texts[position] for position in rest.tolist()], batch.language)
        revised = self.on_sketch.predict(self.ensemble.with_sketch(bags, scores.take(rest)))
        predictions.revise(rest, revised)
        return rest[revised.chances[:, 0] < self.sketch_settled]

    def settling_from(self, level: float) -> Cascade:
        """This cascade, in which no prediction under `level` is given without the encoder."""
        return replace(
            self, settled=max(self.settled, level), sketch_settled=max(self.sketch_settled, level)
        )

    def state(self) -> dict[str, Any]:
        return {
            "ensemble": self.ensemble.state(),
            "on_words": asdict(self.on_words),
            "in_full": self.in_full and asdict(self.in_full),
            "settled": self.settled,
            "asr_calibrator": self.asr_calibrator and asdict(self.asr_calibrator),
            "on_sketch": self.on_sketch and asdict(self.on_sketch),
            "sketch_settled": self.sketch_settled,
            "unconfirmed": self.unconfirmed.keys,
        }

    @classmethod
    def restore(cls, state: dict[str, Any]) -> Cascade:
        return cls(
            Ensemble.restore(state["ensemble"]),
            Calibrator(**state["on_words"]),
            state["in_full"] and Calibrator(**state["in_full"]),
            state["settled"],
            state["asr_calibrator"] and AsrCalibrator(**state["asr_calibrator"]),
            state["on_sketch"] and Calibrator(**state["on_sketch"]),
            state["sketch_settled"],
            Unconfirmed(state["unconfirmed"]),
        )


@compiled
def _reject_wordless(words: Array, hypotheses: Array, chances: Array, reject: Array) -> None:
    """`hypotheses` has each row's bounds among the texts, and `words` each text's."""
    for row in range(len(reject)):
        if words[hypotheses[row]] == words[hypotheses[row + 1]]:
            reject[row] = 1
            for position in range(chances.shape[1]):
                chances[row, position] = 0
