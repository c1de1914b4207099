"""What a universal gate looks at."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.gates.form import Form
from skill_lint.gates.language import detect_language, language_code
from skill_lint.gates.reading.report import AgentReport, Part
from skill_lint.gates.reading.roles import Role, parts_for
from skill_lint.gates.reading.sources import SourceList, list_sources
from skill_lint.gates.types import Judgement
from skill_lint.gates.words import has_phrase
from skill_lint.model.gates.material import Material
from skill_lint.text.span import Span
from skill_lint.text.wording import listed, quoted


class GateInput(NamedTuple):
    """`params` hold the defaults too."""

    report: AgentReport
    material: Material
    params: Mapping[str, Any]
    form: Form

    @property
    def language(self) -> str | None:
        """The language for what a repair writes."""
        asked = self.material.language
        return language_code(asked) if asked else detect_language(self.report.document.prose)

    def parts(self, parameter: str, *roles: Role) -> list[Part]:
        """The sections that a parameter names, or else those with the roles."""
        if titles := self.params.get(parameter):
            names = [name for title in titles for name, sureness in self.form.names(title).items() if sureness == 1]
            return [part for part in self.report.parts if has_phrase(part.title, names)]
        return sorted((part for role in roles for part in parts_for(self.report, role)), key=lambda part: part.heading)

    def sources(self) -> SourceList:
        return list_sources(self.report, tuple(self.parts("source_sections", "sources")))

    def passed(self, message: str, place: Span | None = None) -> Judgement:
        return Judgement("passed", message, place and self.report.line(place))

    def failed(self, message: str, place: Span | None = None) -> Judgement:
        return Judgement("failed", message, place and self.report.line(place))


def some(names: Sequence[str], most: int = 3) -> str:
    """The first few of some names from a report, for a message."""
    shown = [quoted(name, 50) for name in names[:most]]
    return listed([*shown, f"{len(names) - most} more"] if len(names) > most else shown)
