"""Marks the concepts that the caller denies or takes back."""

from collections.abc import Container, Sequence
from itertools import compress

from sayso.features.tokens import Token
from sayso.rules.matcher import Hit
from sayso.values import Match, Span, negations, one_per_span
from sayso.values.negation import find_denials


def mark_denied(
    text: str,
    tokens: Sequence[Token],
    language: str,
    hits: Sequence[Hit],
    keywords: Container[str],
    slots: Sequence[tuple[str, Hit]] = (),
) -> None:
    """Set `negated` on every value, and on the concepts without a value that are in `keywords`.

    A correction replaces the last value of its slot or, where that is unknown, of its concept.
    """
    # Words inside a span are never cues, so a keyword like "no" must stay out of the way:
    # values are judged together, and each keyword on its own.
    groups: dict[str | None, list[Hit]] = {}
    for hit in hits:
        if hit.value is not None or hit.name in keywords:
            groups.setdefault(hit.name if hit.value is None else None, []).append(hit)
    roles = {hit.core.first: slot for slot, hit in slots}
    refused = {
        at
        for denial in (find_denials(text, tokens, language) if groups.keys() - {None} else ())
        if denial.kind == "refuses"
        for at in range(denial.scope.start, denial.scope.stop)
    }
    for keyword, group in groups.items():
        cores = [hit.core for hit in group]
        apart = one_per_span(Match(core.name, "", core.first, core.last) for core in cores)
        spans = [Span(roles.get(one.first, one.concept), one.first, one.last) for one in apart]
        verdicts = negations(text, tokens, spans, language)
        denied = {at for span in compress(spans, verdicts) for at in range(span.first, span.last)}
        for hit in group:
            # A keyword stands for a request, which a refusal covers to the end of its clause.
            hit.negated = hit.core.first in denied or bool(keyword and hit.core.first in refused)
