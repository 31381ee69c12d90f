"""Writes the page of figures from the kept results."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.comparison import SAYSO, PeerComparison
from benchmarks.differences import LEVEL_POINTS, LEVEL_RATIO, difference_of, peers_of, shown
from benchmarks.plots import draw
from benchmarks.results import Result, Section
from benchmarks.timing import PATIENCE
from sayso.formats.files import replacing

BUSY = 0.2
"""The cores that other programs may use before times are marked as disturbed."""

Parts = Sequence[tuple[PeerComparison, Section]]


def write_page(
    sections: list[Section], comparisons: Mapping[str, PeerComparison], out: Path
) -> None:
    parts = [
        (comparison, section)
        for name, comparison in comparisons.items()
        for section in sections
        if section.comparison == name and not section.not_run
    ]
    results = [result for _, section in parts for result in section.results if result.figures]
    blocks = {
        "losses": _losses(parts),
        "sections": "\n\n".join(text for part in parts for text in _section(*part, out.parent)),
        "not_run": _bullets(_not_run(sections, comparisons)) or "Everything was run.",
        "machines": _machines(results),
        "versions": _versions(results),
        "parts": _table(
            ["Part", "Compares"], ([f"`{n}`", c.title] for n, c in comparisons.items())
        ),
        "patience": f"{PATIENCE:g}",
        "level": f"{LEVEL_RATIO - 1:.0%}, or {LEVEL_POINTS} points",
    }
    template = Path(__file__).with_name("page.md").read_text("utf-8")
    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out) as temporary:
        temporary.write_text(template.format(**blocks), "utf-8")


def _heading(comparison: PeerComparison, section: Section) -> str:
    return comparison.title + (f": {_plain(section.corpus)}" if comparison.needs_corpus else "")


def _losses(parts: Parts) -> str:
    rows = []
    for comparison, section in parts:
        for result in section.results:
            if lost := list(_beaten(result, peers_of(result, section), comparison)):
                which = "" if result.name == SAYSO else f" ({result.name})"
                rows.append([_heading(comparison, section) + which, "<br>".join(lost)])
    if not rows:
        return "On no figure below is Sayso worse than a peer that was run."
    return _table(["Comparison", "Sayso against the best peer"], rows)


def _beaten(result: Result, peers: Sequence[Result], comparison: PeerComparison) -> Iterator[str]:
    lost = set()
    for measure in comparison.measures:
        ahead = [
            p for p in peers if (v := difference_of(measure, result, p)) and v.outcome == "worse"
        ]
        # A loss by the clock is not told again in CPU time.
        if ahead and measure.key.removesuffix("_cpu") not in lost:
            lost.add(measure.key)
            pick = max if measure.better == "higher" else min
            best, name = pick((peer.figures[measure.key], peer.name) for peer in ahead)
            ours = shown(result.figures[measure.key], measure)
            yield f"{measure.title}: {ours}, against {shown(best, measure)} ({name})"


def _section(comparison: PeerComparison, section: Section, folder: Path) -> Iterator[str]:
    measured = [result for result in section.results if result.figures]
    if not measured:
        return
    yield f"## {_heading(comparison, section)}"
    yield section.method
    picture = re.sub(r"[^\w/.-]", "-", f"plots/peers-{section.comparison}-{section.corpus}.png")
    if draw(section, comparison, folder / picture):
        yield f"![The main figures of the table below]({picture})"
    rows = (
        [m.title, *(shown(r.figures[m.key], m) if m.key in r.figures else "" for r in measured)]
        for m in comparison.measures
    )
    yield _table(["", *(result.name for result in measured)], (r for r in rows if any(r[1:])))
    yield from _ratios(comparison, section)
    yield _bullets(f"**{r.name}**: {r.setup} {r.figures.get('note', '')}".strip() for r in measured)
    yield from _cautions(measured)


def _ratios(comparison: PeerComparison, section: Section) -> Iterator[str]:
    """A table for each set-up of Sayso."""
    for result in section.results:
        peers = peers_of(result, section)
        rows = []
        for measure in comparison.measures:
            differences = [difference_of(measure, result, peer) for peer in peers]
            if any(differences):
                cells = (f"**{v}**" if v and v.outcome == "worse" else v or "" for v in differences)
                rows.append([measure.title, *cells])
        if rows:
            yield _table([f"{result.name}, against", *(peer.name for peer in peers)], rows)


def _cautions(results: Sequence[Result]) -> Iterator[str]:
    if len({result.run for result in results}) > 1:
        runs = "; ".join(f"{result.name} at {result.run}" for result in results)
        yield f"These figures come from different runs, so their ratios are less sure: {runs}."
    if disturbed := [result for result in results if result.other_load > BUSY]:
        loads = "; ".join(f"{result.other_load:.1f} for {result.name}" for result in disturbed)
        yield f"Times by the clock are too high. Cores that other programs kept busy: {loads}."


def _not_run(sections: list[Section], comparisons: Mapping[str, PeerComparison]) -> Iterator[str]:
    for name, comparison in comparisons.items():
        kept = [section for section in sections if section.comparison == name]
        if all(section.not_run for section in kept):
            reason = _plain(kept[0].not_run) if kept else "it was not asked for"
            yield f"{comparison.title}, beside {comparison.peers}: {reason}."
        for section in kept:
            for result in section.results:
                if reason := result.not_run or (result.failure and f"failed: {result.failure}"):
                    yield f"{result.name} ({_heading(comparison, section)}): {_plain(reason)}."


def _machines(results: Sequence[Result]) -> str:
    runs = sorted({(result.run, result.machine) for result in results})
    return _table(["Run", "Machine"], runs)


def _versions(results: Sequence[Result]) -> str:
    versions = {
        f"{name} {version}" for result in results for name, version in result.versions.items()
    }
    return f"Peers' versions: {', '.join(sorted(versions)) or 'none was run'}."


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _plain(text: str) -> str:
    """A folder's name or a peer's message stays text in Markdown."""
    return re.sub(r"[\\`*\[\]<>|]", r"\\\g<0>", text)
