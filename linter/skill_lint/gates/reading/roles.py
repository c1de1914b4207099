"""What a section is for, going by its heading."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from skill_lint.gates.reading.report import AgentReport, Part
from skill_lint.gates.words import has_phrase, title_forms, words
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_list

Role = Literal["checklist", "disclosure", "recommendation", "summary", "sources", "analysis"]
_AND = pattern(r"(?i)&|,| and | và ")


def is_about(title: str, topic: str) -> bool:
    return has_phrase(title, word_list(f"headings.{topic}"))


@lru_cache(maxsize=4096)
def role_of_title(title: str) -> Role | None:
    if is_about(title, "checklist"):
        return "checklist"
    if is_about(title, "disclosure"):
        return "disclosure"
    if is_about(title, "recommendation"):
        return "recommendation"
    if _names_sources(title):
        return "sources"
    if is_about(title, "summary") and not is_about(title, "evidence"):
        return "summary"
    if is_about(title, "analysis"):
        return "analysis"
    return "sources" if is_about(title, "evidence") and not is_about(title, "not-sources") else None


@lru_cache(maxsize=128)
def parts_for(report: AgentReport, role: Role) -> tuple[Part, ...]:
    """The sections with a role. A summary or a checklist only mentions what others hold, so none lies in one."""
    found = (part for part in report.parts if _role(report, part) == role or (role == "sources" and is_mixed(part)))
    return tuple(part for part in found if not _is_aside(report, part))


def is_mixed(part: Part) -> bool:
    """Whether a disclosure shares its section with the sources, as in `Sources & Limitations`."""
    return role_of_title(part.title) == "disclosure" and any(map(_names_sources, _AND.split(part.title)))


def _is_aside(report: AgentReport, part: Part) -> bool:
    return any(_role(report, around) in ("summary", "checklist") for around in part.lineage())


def highest(parts: Sequence[Part]) -> list[Part]:
    """Those of the highest rank: `### Recommendation` under one finding is not the report's own."""
    level = min((part.level for part in parts), default=0)
    return [part for part in parts if part.level == level]


def _role(report: AgentReport, part: Part) -> Role | None:
    role = role_of_title(part.title)
    if role == "recommendation" and is_about(part.title, "summary"):
        return "summary" if part == report.first_headed_part else role
    return role


def _names_sources(title: str) -> bool:
    """`Data sources` does, but not `Power source` or `Reference design`."""
    phrases = (*word_list("headings.sources"), *word_list("headings.source-qualifiers"))
    allowed = {word for phrase in phrases for word in words(phrase)}
    keywords = [set(words(phrase)) for phrase in word_list("headings.sources")]
    names = ({word for word in form if not word.isdigit()} for form in title_forms(title))
    return any(name <= allowed and any(keyword <= name for keyword in keywords) for name in names)
