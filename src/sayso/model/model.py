"""The public face of a trained model, and saving and loading it."""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from datetime import datetime
from typing import Any

from sayso.corpus import Concept
from sayso.dialogue.acts import compile_acts
from sayso.errors import EncoderError
from sayso.features.encoder import Encoder, load_recorded
from sayso.formats.files import PathLike
from sayso.intents.cascade import NEVER
from sayso.model import file
from sayso.model.erasure import erased
from sayso.model.explanation import Explanation, explain
from sayso.model.inputs import Item, checked, checked_one, in_parts
from sayso.model.parses import Parses
from sayso.model.pipeline import Pipeline
from sayso.model.settings import checked_settings
from sayso.model.shapes import check_shapes
from sayso.options import checks_options
from sayso.parse import Parse
from sayso.progress import track
from sayso.threads import spread

_WARMING = "1,500.50 € on 3 May at 5:30, 21st"


class Model:
    """Made by `sayso.train` or `sayso.load`. It never changes, so threads can share one."""

    def __init__(
        self, pipeline: Pipeline, settings: Mapping[str, Any], version: str | None = None
    ) -> None:
        self._pipeline, self._settings, self._version = pipeline, settings, version

    @property
    def language(self) -> str:
        return self._pipeline.language

    @property
    def intents(self) -> tuple[str, ...]:
        return self._pipeline.intents

    @property
    def priority_intents(self) -> tuple[str, ...]:
        return self._pipeline.priority_intents

    @property
    def concepts(self) -> tuple[Concept, ...]:
        """The entries of its dictionary."""
        return self._pipeline.dictionary.concepts

    @property
    def rule_count(self) -> int:
        return len(self._pipeline.rules.rules) if self._pipeline.rules else 0

    @property
    def version(self) -> str:
        """A name that follows from the model's content, and survives saving and loading."""
        if self._version is None:
            self._version = file.digest_of(self._pipeline.state())[:12]
        return self._version

    @property
    def settings(self) -> dict[str, Any]:
        """The options of `train` that made this model, but for `rules` and `values`.

        A model of 0.2.0 has only those that its parts show, and so no seed and no error budget.
        """
        dictionary, encoder = self._pipeline.dictionary, self._pipeline.encoder
        settings = {"language": dictionary.language, **deepcopy(self._settings)}
        if encoder and settings.get("encoder", "").partition("@")[0] != encoder.name:
            settings["encoder"] = encoder.name
        return settings

    @checks_options
    def parse(
        self,
        item: Item,
        *,
        state: str | None = None,
        time: datetime | str | None = None,
        allowed_intents: Collection[str] | None = None,
        caller_values: Mapping[str, Any] | None = None,
    ) -> Parse:
        """What one text or row means.

        `state` is the dialogue's state, such as the last prompt. `time` is when it was said, which
        settles what "tomorrow" means. `caller_values` has each slot's values for this caller, in
        the order offered. Whatever is given replaces the row's.
        """
        row = checked_one(item, state, time, allowed_intents, caller_values)
        return self._pipeline.parse(row)[0]

    @checks_options
    def parse_many(self, items: Iterable[Item]) -> Parses:
        """Parse texts or rows on all cores; each gets the answer that it would get alone."""
        every = checked(items)
        parts = in_parts(every)
        if len(parts) < 2:
            return self._pipeline.parse(every)
        parsed = track(spread(self._pipeline.parse, parts), "Parsing", len(parts))
        return Parses.joined(list(parsed), self.intents)

    @checks_options
    def explain(
        self, item: Item, *, state: str | None = None, time: datetime | str | None = None
    ) -> Explanation:
        """The parse, with the words, nearest examples and rule behind it."""
        return explain(self._pipeline, checked_one(item, state, time))

    def warm_up(self) -> None:
        """Compile and load now all that parsing would otherwise stop for, on some later turn."""
        pipeline = self._pipeline
        pipeline.dictionary.warm_up()
        compile_acts(pipeline.language)
        if pipeline.phraser:
            pipeline.phraser.warm_up(pipeline.language)
        if pipeline.cascade:  # so that every stage runs, whatever the words make of it
            replace(pipeline, cascade=pipeline.cascade.settling_from(NEVER)).classify([_WARMING])
        pipeline.parse([_WARMING])

    def clear_cache(self) -> None:
        """Forget the recent texts that the encoder remembers, so as to answer them sooner."""
        if self._pipeline.encoder:
            self._pipeline.encoder.forget()

    def without_examples(self, texts: Collection[str]) -> Model:
        """This model less the words of `texts`, or itself if it holds none. Its weights stay."""
        pipeline = erased(self._pipeline, [texts] if isinstance(texts, str) else texts)
        return self if pipeline is self._pipeline else Model(pipeline, self._settings)

    def save(self, path: PathLike) -> None:
        """Write the model as one file, replacing any that is there in one step."""
        about = {"version": self.version, "settings": self._settings}
        file.write_state(self._pipeline.state() | about, path)

    def __repr__(self) -> str:
        encoder = self._pipeline.encoder.name if self._pipeline.encoder else "none"
        return (
            f"<Model of {len(self.intents)} intents, language {self.language}, encoder {encoder}>"
        )


def pipeline_of(model: Model) -> Pipeline:
    """A model's parts, for the packages that train and run models. Users never need them."""
    return model._pipeline


def with_parts(model: Model, **parts: Any) -> Model:
    """A model that differs from this one in these fields of its `Pipeline`."""
    return Model(replace(model._pipeline, **parts), model._settings)


@checks_options
def load(path: PathLike, *, encoder: PathLike | None = None) -> Model:
    """Open a model file. `encoder` is a folder with the model's encoder, if that has moved."""
    state = file.read_state(path)
    try:
        found = state["encoder"] and _same_encoder(path, state["encoder"], encoder)
        pipeline = Pipeline.restore(state, found)
        check_shapes(pipeline)
        return Model(pipeline, checked_settings(state["settings"]), state["version"])
    except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
        raise file.damaged(path, f"{type(error).__name__}: {error}") from error


def _same_encoder(path: PathLike, wanted: dict[str, Any], folder: PathLike | None) -> Encoder:
    encoder = load_recorded(wanted, None if folder is None else str(folder))
    if encoder.sha256 != wanted["sha256"]:
        raise EncoderError(
            f"{path} was trained with another encoder than the one now in {encoder.name}. Pass "
            f"--encoder with a folder that holds the original {wanted['name']}, or train anew."
        )
    return encoder
