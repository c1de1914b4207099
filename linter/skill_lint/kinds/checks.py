"""The checks that all files share, each under the rule that the file's kind names for it."""

from collections.abc import Iterator

from skill_lint.kinds.table import all_kinds
from skill_lint.syntax import checks
from skill_lint.syntax.files import PlainText, Yaml
from skill_lint.text.problem import Problem


def basic_problems(file: PlainText, noun: str, rule_id: str) -> Iterator[Problem]:
    """Those that `rule_id` reports for a JSON or YAML file of the kind that has this `noun`."""
    kind = all_kinds()[noun]
    rules = kind.rules
    if not isinstance(file, Yaml) or (rules.conflict and checks.conflict_markers(file.source.text)):
        return
    if rule_id == rules.syntax:
        yield from checks.parse_fault(file.data, noun)
        yield from () if kind.allows_comments else checks.lenient_syntax(file.data, noun)
    if rule_id == rules.encoding:
        yield from checks.bad_encoding(file.data, noun)
    if rule_id == rules.byte_order_mark:
        yield from checks.byte_order_mark(file.data, noun)
    if rule_id == rules.duplicate_key:
        yield from checks.duplicate_keys(file.data, noun)
