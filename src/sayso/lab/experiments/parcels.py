"""Jobs for workers on other machines: a study is sent once, with its rules and values read."""

import io
import pickle
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sayso.cluster import DaskCluster
from sayso.lab.experiments.experiment import Job
from sayso.lab.experiments.study import Study
from sayso.rules import gather_concepts, rule_source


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


def unpack(job: bytes, studies: Sequence[bytes]) -> Job:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, position: int) -> Study:
            return pickle.loads(studies[position])

    return Unpickler(io.BytesIO(job)).load()


def _pack_study(study: Study) -> bytes:
    read = {
        "rules": rule_source(study.options.get("rules")),
        "values": gather_concepts((), None, study.options.get("values")),
    }
    return pickle.dumps(replace(study, options=study.options | read))
