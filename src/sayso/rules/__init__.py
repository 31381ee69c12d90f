"""Rules that an author writes: a concept grammar, interpretation and context rules, case frames."""

from sayso.rules.concepts import gather_concepts
from sayso.rules.engine import Rules
from sayso.rules.findings import Finding, RuleError
from sayso.rules.reading import Mention, Reading
from sayso.rules.review import RuleReport, RuleTally, check
from sayso.rules.source import RuleSource, read_rules, rule_source
from sayso.rules.tree import Rule

__all__ = [
    "Finding",
    "Mention",
    "Reading",
    "Rule",
    "RuleError",
    "RuleReport",
    "RuleSource",
    "RuleTally",
    "Rules",
    "check",
    "gather_concepts",
    "read_rules",
    "rule_source",
]
