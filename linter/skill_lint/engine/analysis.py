"""Everything that can be learnt from one Markdown file alone."""

from typing import Any, NamedTuple

from skill_lint.engine.hits import RawFinding, RuleCrash, run_rule
from skill_lint.engine.records import encode
from skill_lint.model.calls import CALLS
from skill_lint.model.facts import HEADER, Fact
from skill_lint.model.roles import ALL_ROLES, ENTRY_ROLES, Role
from skill_lint.rulebook.rule import Rule
from skill_lint.rulebook.selection import Selection
from skill_lint.rulebook.subjects import MarkdownFile
from skill_lint.settings.values import Settings
from skill_lint.syntax.document import Document
from skill_lint.syntax.markdown import parse_markdown
from skill_lint.syntax.suppressions import document_suppressions, restore_suppressions
from skill_lint.text.source import Source, Unreadable

SUPPRESSIONS = Fact("suppressions", ALL_ROLES, document_suppressions, restore_suppressions)


Job = tuple[str, Role, bytes | Unreadable]


class Analysis(NamedTuple):
    """Hits and facts are JSON text, which is cheap to send between processes and is what the cache holds."""

    hits: str
    facts: str
    crashes: list[RuleCrash]


def parse_as(source: Source, role: Role | None, *, defer_body: bool = False) -> Document:
    return parse_markdown(source, expects_frontmatter=role in ENTRY_ROLES, defer_body=defer_body)


class Analyser:
    def __init__(self, selection: Selection) -> None:
        self.settings = selection.settings
        self._selection = selection
        self._rules = selection.enabled_anywhere(selection.catalog.rules_of(has_file_rules=True))
        self._file_rules: dict[tuple[Settings, Role], list[Rule]] = {}
        wanted = (fact for rule in self._rules for fact in rule.facts)
        self._facts: list[Fact[Any]] = list(dict.fromkeys((HEADER, CALLS, SUPPRESSIONS, *wanted)))

    def do(self, job: Job) -> Analysis:
        path, role, content = job
        return self.analyse(parse_as(Source.decode(path, content), role), role)

    def analyse(self, document: Document, role: Role) -> Analysis:
        hits: list[RawFinding] = []
        facts: dict[str, Any] = {}
        crashes: list[RuleCrash] = []
        path, settings_for = document.path, self.settings.for_path
        subject = MarkdownFile(document, role, settings_for(path))
        key = (subject.settings, role)
        if key not in self._file_rules:
            self._file_rules[key] = [r for r in self._rules if role in r.roles and self._selection.is_enabled(r, path)]
        for rule in self._file_rules[key]:
            if rule.sees_faults or not document.source.fault:
                hits += run_rule(rule, subject, path, settings_for, crashes)
        for fact in self._facts:
            if role in fact.roles:
                try:
                    facts[fact.name] = fact.extract(document)
                except Exception as error:
                    crashes.append(RuleCrash.of(fact.name, path, error))
        return Analysis(encode(hits), encode(facts), crashes)
