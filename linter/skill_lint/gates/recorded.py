"""What the steps recorded, which is all that a repair may add to a report."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from skill_lint.gates.reading.sources import addresses, plain_name
from skill_lint.gates.reading.tiers import tier_in, tier_of
from skill_lint.gates.words import URL, has_phrase, title_forms, words
from skill_lint.model.gates.material import Material
from skill_lint.text.words import word_list

_NAME_KEYS = ("title", "citation", "source", "source_name", "reference", "name")
_ADDRESS_KEYS = ("url", "doi", "link", "source_url", "doi_or_url")
_TIER_KEYS = ("tier", "evidence_tier", "source_tier")


class Recorded(NamedTuple):
    name: str
    address: str
    tier: int | None

    def is_named_in(self, text: str, name: str) -> bool:
        """Whether an entry of a report, which calls its source `name`, is this source."""
        ours, theirs = addresses(self.address), addresses(text)
        if ours and theirs:
            return bool(ours & theirs)
        name = plain_name(name)
        return has_phrase(text, [self.name]) or (len(words(name)) > 1 and has_phrase(self.name, [name]))


def recorded_sources(material: Material) -> list[Recorded]:
    """Each object with a name and a tier, and each item of a list of sources."""
    found: dict[object, Recorded] = {}
    for value in (*material.outputs.values(), *material.tool_results):
        for source in _sources_in(value, is_listed=False):
            key = min(addresses(source.address), default=words(source.name))
            if key not in found or found[key].tier is None:
                found[key] = source
    return list(found.values())


def recorded_text(material: Material, title: str) -> str | None:
    """The latest text that a step gave under the name of a section, such as `executive_summary`."""
    for output in reversed(list(material.outputs.values())):
        fields = output if isinstance(output, dict) else {}
        sections = fields.get("sections")
        for key, value in (*(sections.items() if isinstance(sections, dict) else ()), *fields.items()):
            if frozenset(words(str(key))) in title_forms(title) and (text := _as_markdown(value)):
                return text
    return None


def _as_markdown(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(f"- {item}" for item in value if item.strip())
    return value.strip() if isinstance(value, str) else ""


def _sources_in(value: Any, *, is_listed: bool) -> Iterator[Recorded]:
    if isinstance(value, list):
        for item in value:
            if is_listed and isinstance(item, str) and words(item):
                yield Recorded(plain_name(item), "".join(URL.findall(item)[:1]), tier_in(item))
            else:
                yield from _sources_in(item, is_listed=is_listed)
    elif isinstance(value, dict):
        name, address = _first_text(value, _NAME_KEYS), _first_text(value, _ADDRESS_KEYS)
        tier = next((tier_of(value[key]) for key in _TIER_KEYS if key in value), None)
        if (name or address) and (is_listed or tier is not None):
            yield Recorded(name or address, address, tier)
        for key, item in value.items():
            if not has_phrase(str(key), word_list("reports.not-reached")):
                lists_sources = isinstance(item, list) and has_phrase(str(key), word_list("reports.source-lists"))
                yield from _sources_in(item, is_listed=lists_sources)


def _first_text(value: dict[str, Any], keys: tuple[str, ...]) -> str:
    return next((" ".join(value[key].split()) for key in keys if isinstance(value.get(key), str) and value[key]), "")
