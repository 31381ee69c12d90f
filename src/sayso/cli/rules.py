"""`sayso rules`: tools for the author of rules."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sayso.cli.options import AsJson, IntentColumn, Language, OptionalData, TextColumn

if TYPE_CHECKING:
    from sayso.rules import Finding, RuleReport, RuleTally

app = typer.Typer(help="Tools for the author of rules.", no_args_is_help=True)


@app.callback()
def _group() -> None:
    # Without a callback, Typer would run a lone command without its name.
    pass


@app.command()
def check(
    rules: Annotated[Path, typer.Argument(help="A rule file, or a folder of them.")],
    data: OptionalData = None,
    values: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A concept dictionary whose lists the rules use."),
    ] = None,
    text_column: TextColumn = None,
    intent_column: IntentColumn = None,
    language: Language = None,
    as_json: AsJson = False,
) -> None:
    """Find errors and idle lines; given data, show each rule's coverage and precision.

    Exits with status 1 if there is an error.
    """
    from sayso.rules import RuleError, RuleReport

    try:
        report = _report(rules, data or [], values, language, text_column, intent_column)
    except RuleError as raised:
        report = RuleReport(raised.findings)
    if as_json:
        typer.echo(json.dumps(_as_dict(report), ensure_ascii=False))
    else:
        typer.echo("\n".join(_as_lines(report)))
    if any(finding.severity == "error" for finding in report.findings):
        raise typer.Exit(1)


def _report(
    path: Path,
    data: list[Path],
    values: Path | None,
    language: str | None,
    text_column: str | None,
    intent_column: str | None,
) -> RuleReport:
    from sayso import rules
    from sayso.corpus import Corpus
    from sayso.formats import read, settle_language
    from sayso.lang import DEFAULT_LANGUAGE
    from sayso.values import Dictionary

    source = rules.read_rules(path)
    language = language or source.language
    corpus = Corpus(())
    if data:
        corpus = read(
            *data, language=language, text_column=text_column, intent_column=intent_column
        )
    # Without rows nothing is parsed, and the findings hardly depend on the language.
    language = settle_language(language or (None if data else DEFAULT_LANGUAGE), corpus).tag
    concepts = rules.gather_concepts(corpus.concepts, source, values)
    return rules.check(rules.Rules(source, Dictionary(concepts, language), draft=True), corpus)


def _as_dict(report: RuleReport) -> dict[str, Any]:
    def measures(tally: RuleTally) -> dict[str, Any]:
        coverage = tally.fired / report.rows
        return {**tally._asdict(), "coverage": coverage, "precision": tally.precision}

    result: dict[str, Any] = {"findings": [_finding_as_dict(found) for found in report.findings]}
    if report.rows:
        result |= {"rows": report.rows, **measures(report.total)}
        result["rules"] = [
            {"file": rule.file, "line": rule.line, "text": rule.text, **measures(tally)}
            for rule, tally in report.by_rule
        ]
        result["uncovered"] = [{"text": text, "rows": rows} for text, rows in report.uncovered]
    return result


def _finding_as_dict(finding: Finding) -> dict[str, Any]:
    about = {"severity": finding.severity, "kind": finding.kind, "message": finding.message}
    return finding.place._asdict() | about


def _as_lines(report: RuleReport) -> list[str]:
    def measures(tally: RuleTally) -> str:
        precision = "-" if tally.precision is None else f"{tally.precision:.1%}"
        return f"{tally.fired:>7,}  {tally.fired / report.rows:>8.1%}  {precision:>9}"

    lines = [str(finding) for finding in report.findings] or ["No errors or warnings."]
    if report.rows:
        lines += ["", f"{'rows':>7}  coverage  precision  rule"]
        lines += [
            f"{measures(tally)}  {rule.file}:{rule.line}: {rule.text}"
            for rule, tally in report.by_rule
        ]
        lines.append(f"{measures(report.total)}  all rules, on {report.rows:,} rows")
    if report.uncovered:
        lines += ["", f"{'rows':>7}  commonest utterances that no rule covers"]
        lines += [f"{rows:>7,}  {text[:200]!r}" for text, rows in report.uncovered]
    return lines
