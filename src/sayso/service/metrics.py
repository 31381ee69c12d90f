"""Prometheus metrics. Requests are this replica's; the rest comes from the store that all share."""

import time
from collections.abc import Iterator
from functools import cache

from fastapi import APIRouter, Request, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.bot import Budget
from sayso.errors import StoreError
from sayso.service.line import Line

router = APIRouter(tags=["calls"])

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 1, 5)


def new_registry(line: Line) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_State(line))
    return registry


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def metrics(request: Request) -> Response:
    """In Prometheus' text format."""
    return Response(generate_latest(request.app.state.registry), media_type=CONTENT_TYPE_LATEST)


class Timing:
    """Labels a request by its route's pattern, never by its path, which may hold an id."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        seconds = Histogram(
            "sayso_request_seconds",
            "Time to answer a request.",
            ["route", "status"],
            buckets=_BUCKETS,
            registry=registry,
        )
        self._seconds = cache(seconds.labels)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def timed(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "path_format", "other")
                self._seconds(route, message["status"]).observe(time.perf_counter() - started)
            await send(message)

        await self._app(scope, receive, timed)


class _State(Collector):
    def __init__(self, line: Line) -> None:
        self._line = line

    def collect(self) -> Iterator[Metric]:
        line = self._line
        turns = CounterMetricFamily("sayso_turns", "Turns parsed.", labels=["decision", "stored"])
        for (decision, stored), count in line.parsed.copy().items():
            turns.add_metric([decision, str(stored).lower()], count)
        yield turns
        live = line.bot.live
        yield GaugeMetricFamily("sayso_version", "The live version.", live.number if live else 0)
        try:
            stored_metrics = list(self._from_store())
        except StoreError:
            stored_metrics = []
        up = bool(stored_metrics) and line.bot.traffic.storing
        yield GaugeMetricFamily("sayso_store_up", "Whether turns are being kept.", up)
        yield from stored_metrics

    def _from_store(self) -> Iterator[Metric]:
        now = self._line.bot.overview()
        rates = GaugeMetricFamily("sayso_rate", "Shares of turns.", labels=["of", "window"])
        drifting = GaugeMetricFamily("sayso_drift", "1 while it is seen.", labels=["kind"])
        for name, trend in now.drift.items():
            rates.add_metric([name, "recent"], trend.recent.share)
            rates.add_metric([name, "earlier"], trend.earlier.share)
            drifting.add_metric([name], trend.rising)
        drifting.add_metric(["cluster"], bool(now.clusters))
        yield from (rates, drifting)
        if self._line.bot.live:
            yield from _budget_metrics(self._line.bot.budget())
        for name, meaning, value in (
            ("cluster_turns", "Turns in clusters that no intent covers.", now.clustered_turns),
            ("queue_rows", "Rows waiting for a label.", now.queue),
            ("new_evidence", "Evidence not yet trained on.", now.new_evidence),
            ("version_stuck", "1 if the newest version is not live.", now.stuck),
            ("rolled_back", "1 while a rollback is in force.", now.caution != "none"),
        ):
            yield GaugeMetricFamily(f"sayso_{name}", meaning, value)


def _budget_metrics(whole: Budget) -> Iterator[Metric]:
    """An empty `intent` stands for all those that have no budget of their own."""

    def gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
        return GaugeMetricFamily(f"sayso_{name}", meaning, labels=["intent", *labels])

    allowed = gauge("error_budget", "The share of accepted turns that may be wrong.")
    error = gauge("accepted_error", "As measured, with the ends of its 95% interval.", "bound")
    accepting = gauge("budget_accepting", "0 until answers show that accepting is safe.")
    for intent, budget in {"": whole, **whole.intents}.items():
        allowed.add_metric([intent], budget.allowed)
        accepting.add_metric([intent], budget.state != "confirming")
        if budget.error:
            for bound in "value", "low", "high":
                error.add_metric([intent, bound], getattr(budget.error, bound))
    yield from (allowed, error, accepting)
    yield GaugeMetricFamily(
        "sayso_budget_unverified",
        "1 while the model's own thresholds decide turns.",
        whole.state == "unverified" or whole.unverified_turns > 0,
    )
