"""Jobs for workers on other machines: a study is sent once, with the files that it names."""

from __future__ import annotations

import io
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from sayso.cluster import DaskCluster
from sayso.formats.dictionary import read_dictionary
from sayso.formats.rows import concept_to_row
from sayso.lab.experiments.experiment import Job
from sayso.lab.experiments.study import Study
from sayso.rules import RuleSource, read_rules


class Parcels:
    def __init__(self, cluster: DaskCluster) -> None:
        self._cluster = cluster
        self._sent: dict[int, Any] = {}

    def pack(self, job: Job) -> tuple[bytes, list[Any]]:
        """The job without its studies, and the cluster's copies of those."""
        import cloudpickle

        studies: list[Any] = []

        def set_aside(item: object) -> int | None:
            if not isinstance(item, Study):
                return None
            if id(item) not in self._sent:
                self._sent[id(item)] = self._cluster.share(_pack_study(item))
            studies.append(self._sent[id(item)])
            return len(studies) - 1

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            persistent_id = staticmethod(set_aside)

        Pickler(packed := io.BytesIO()).dump(job)
        return packed.getvalue(), studies


@contextmanager
def unpacked(job: bytes, studies: Sequence[bytes]) -> Iterator[Job]:
    """The job, whose files last as long as the block."""
    with TemporaryDirectory() as folder:

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, position: int) -> Study:
                return _unpack_study(studies[position], Path(folder, f"values-{position}.yml"))

        yield Unpickler(io.BytesIO(job)).load()


def _pack_study(study: Study) -> bytes:
    rules, values = study.options.get("rules"), study.options.get("values")
    if rules is not None and not isinstance(rules, RuleSource):
        study = replace(study, options=study.options | {"rules": read_rules(rules)})
    # Written anew, since a dictionary may keep its lists in other files.
    concepts = map(concept_to_row, read_dictionary(values) if values else ())
    return pickle.dumps((study, {concept.pop("name"): concept for concept in concepts}))


def _unpack_study(packed: bytes, values: Path) -> Study:
    study, concepts = pickle.loads(packed)
    if not concepts:
        return study
    values.write_text(yaml.safe_dump(concepts, sort_keys=False), "ascii")
    return replace(study, options=study.options | {"values": values})
