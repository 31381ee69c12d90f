"""Parsing more rows than fit in memory, on all cores or on a cluster."""

from sayso.bulk.runners import Work
from sayso.bulk.sources import ThreadedSource
from sayso.bulk.streaming import answers, choose_runner, parse_stream

__all__ = ["ThreadedSource", "Work", "answers", "choose_runner", "parse_stream"]
