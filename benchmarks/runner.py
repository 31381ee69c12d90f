"""Runs each contender in fresh processes, and keeps its result before the next one starts."""

import json
import logging
import os
import re
import signal
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from benchmarks.comparison import Contender, NotApplicable, PeerComparison, Step
from benchmarks.job import Job, PeerOptions, split_file
from benchmarks.machine import ROOT, busy_seconds, describe_machine
from benchmarks.results import Result, Section
from benchmarks.timing import timed
from sayso import read
from sayso.formats.language import settle_language

log = logging.getLogger("benchmarks")


class StepFailed(Exception):
    """A contender's process crashed or took too long."""


@dataclass
class ComparisonRunner:
    """One use of the command. `folder` keeps the results, and under `work` the models and logs."""

    folder: Path
    options: PeerOptions
    language: str | None = None
    timeout: float = 7200
    wanted: Callable[[Contender], bool] = lambda _: True
    started: str = field(default_factory=lambda: f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC")
    machine: str = field(default_factory=describe_machine)
    failures: int = 0

    def compare(self, comparison: PeerComparison, corpora: Sequence[Path]) -> None:
        """On the first of the corpora that it applies to."""
        lacks = []
        for corpus in corpora:
            job = self._job(comparison, corpus)
            try:
                method = comparison.prepare(job)
            except NotApplicable as lack:
                lacks.append(f"{corpus.name} has {lack}")
                continue
            name = job.work.name if comparison.needs_corpus else "generated"
            self._contest(Section(comparison.name, name, method), comparison.contenders(job), job)
            return
        log.info("%s: not run, since %s", comparison.name, "; ".join(lacks))
        Section(comparison.name, "none", not_run="; ".join(lacks)).save(self.folder)

    def _job(self, comparison: PeerComparison, corpus: Path) -> Job:
        sample = f"-sample-{self.options.sample}" if self.options.sample else ""
        work = self.folder / "work" / f"{corpus.name}{sample}"
        job = Job(comparison.name, corpus, work, _language(corpus, self.language), self.options)
        job.folder.mkdir(parents=True, exist_ok=True)
        return job

    def _contest(self, section: Section, contenders: Sequence[Contender], job: Job) -> None:
        # A contender that is left out this time keeps what it has, which may have taken hours.
        earlier = section.earlier(self.folder)
        section.results = [
            earlier.get(contender.name) or self._waiting(contender) for contender in contenders
        ]
        section.save(self.folder)
        for place, contender in enumerate(contenders):
            label = f"{section.comparison}, {section.corpus}, {contender.name}"
            if reason := contender.why_not():
                log.info("%s: not run, since %s", label, reason)
            elif self.wanted(contender):
                log.info("%s ...", label)
                section.results[place] = self._measure(contender, job)
                section.save(self.folder)

    def _waiting(self, contender: Contender) -> Result:
        reason = contender.why_not() or "the run did not get to it"
        identity = contender.name, contender.setup, list(contender.against)
        return Result(*identity, self.started, self.machine, not_run=reason)

    def _measure(self, contender: Contender, job: Job) -> Result:
        result = replace(self._waiting(contender), not_run=None)
        output = job.folder / f"{re.sub(r'[^a-z]+', '-', contender.name.lower()).strip('-')}.log"
        output.write_bytes(b"")

        def take_steps() -> None:
            try:
                for step in contender.steps:
                    found = self._take(step, contender, job, output)
                    result.figures |= found["figures"]
                    result.versions |= found["versions"]
            except StepFailed as failure:
                log.error("  failed: %s. See %s", failure, output)
                # The message can hold this machine's paths, which do not belong on a page.
                result.failure = re.sub(r"(?<![\w/])/(?:[\w.-]+/)+", "", str(failure))
                self.failures += 1

        busy = busy_seconds()
        whole = timed(take_steps)
        if result.figures and not result.failure:
            result.figures |= whole.figures("whole")
        result.other_load = max(0.0, busy_seconds() - busy - whole.cpu) / whole.seconds
        log.info("  took %.0f s, %.0f s of CPU", whole.seconds, whole.cpu)
        return result

    def _take(self, step: Step, contender: Contender, job: Job, output: Path) -> dict:
        answer = job.folder / "answer.json"
        answer.unlink(missing_ok=True)
        command = [contender.interpreter, "-m", "benchmarks.worker", step.target]
        command += [json.dumps(step.arguments), job.dumps(), json.dumps(contender.packages), answer]
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")])),
            "SAYSO_CACHE": str(self.folder / "work" / "cache"),
            # Without bytecode, each start would compile every library that it imports.
            "PYTHONDONTWRITEBYTECODE": "",
            "RASA_TELEMETRY_ENABLED": "false",
            "HF_HUB_DISABLE_TELEMETRY": "1",
        }
        with output.open("ab") as stream:
            streams = {"stdin": subprocess.DEVNULL, "stdout": stream, "stderr": stream}
            try:
                status = _finish(command, self.timeout, cwd=job.folder, env=environment, **streams)
            except subprocess.TimeoutExpired:
                raise StepFailed(f"it took over {self.timeout:,g} s") from None
            except OSError as error:
                raise StepFailed(f"its Python cannot be run ({error.strerror})") from None
        if status < 0:
            raise StepFailed(f"it was ended by {signal.Signals(-status).name}")
        if status or not answer.exists():
            raise StepFailed(_last_error(output.read_text("utf-8", "replace"), status))
        return json.loads(answer.read_bytes())


def _finish(command: Sequence[object], timeout: float, **settings: object) -> int:
    """Run to the end. Whatever the process started, such as a server, ends with it."""
    with subprocess.Popen(command, process_group=0, **settings) as process:
        try:
            return process.wait(timeout)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def _last_error(output: str, status: int) -> str:
    raised = re.findall(r"^[\w.]*(?:Error|Exception)\b.*", output, re.MULTILINE)
    return raised[-1][:300].rstrip(".") if raised else f"it exited with status {status}"


@cache
def _language(corpus: Path, option: str | None) -> str:
    return settle_language(option, read(split_file(corpus, "train"))).code
