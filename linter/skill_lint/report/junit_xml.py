"""Write JUnit XML that is well formed whatever the text holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from skill_lint.text.terminal import printable

_NOT_IN_XML = str.maketrans({"\ufffe": "\\ufffe", "\uffff": "\\uffff"})


class JUnitCase(NamedTuple):
    """One test case. `kind`, `message` and the lines of `detail` describe a result other than `passed`."""

    name: str
    result: Literal["passed", "failure", "error", "skipped"] = "passed"
    message: str = ""
    detail: Sequence[str] = ()
    kind: str = ""
    file: str = ""
    line: int = 0
    properties: Mapping[str, str] = {}


def render_suites(name: str, suites: Mapping[str, Sequence[JUnitCase]]) -> str:
    """The document is ASCII, so the console's encoding cannot spoil it."""
    root = Element("testsuites", _totals(name, [case for cases in suites.values() for case in cases]))
    for suite_name, cases in suites.items():
        suite = SubElement(root, "testsuite", _totals(suite_name, cases))
        seen: Counter[str] = Counter()
        for case in cases:
            # GitLab keeps only the first of equally named tests.
            seen[case.name] += 1
            unique = case.name if seen[case.name] == 1 else f"{case.name} ({seen[case.name]})"
            place = _attributes(name=unique, classname=suite_name, file=case.file, line=case.line)
            element = SubElement(suite, "testcase", place)
            if case.properties:
                properties = SubElement(element, "properties")
                for key, value in case.properties.items():
                    SubElement(properties, "property", _attributes(name=key, value=value))
            if case.result != "passed":
                result = SubElement(element, case.result, _attributes(message=case.message, type=case.kind))
                result.text = "\n".join(map(_text, case.detail))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "us-ascii").decode()}\n'


def _totals(name: str, cases: Sequence[JUnitCase]) -> dict[str, str]:
    results = Counter(case.result for case in cases)
    return {
        "name": _text(name),
        "tests": str(len(cases)),
        "failures": str(results["failure"]),
        "errors": str(results["error"]),
        "skipped": str(results["skipped"]),
    }


def _attributes(**values: str | int) -> dict[str, str]:
    return {key: _text(str(value)) for key, value in values.items() if value}


def _text(text: str) -> str:
    return printable(text).translate(_NOT_IN_XML)
