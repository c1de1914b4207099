"""The form that a skill's report is to take: its output template, and its labels in two languages."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from skill_lint.gates.language import detect_language
from skill_lint.gates.reading.report import AgentReport, Part
from skill_lint.gates.words import folded, language_data, likeness, words

_SAME_NAME = 0.8


class Slot(NamedTuple):
    """A section of the output template. `body` is what the template puts under the heading."""

    title: str
    body: str = ""
    is_optional: bool = False


def _concludes(title: str) -> bool:
    return not {"verdict", "conclusion"}.isdisjoint(words(title))


class Form:
    """`labels` pair English with Vietnamese. `title` is the report's own heading in the template."""

    def __init__(self, template: Sequence[Slot] = (), labels: Sequence[tuple[str, str]] = (), title: str = "") -> None:
        self.template = tuple(template)
        self.title = title
        usual = language_data("vi")["translations"]
        self._pairs = (*labels, *((english, other) for english, others in usual.items() for other in others))
        self._names: dict[str, dict[str, float]] = {}
        self._translations: dict[str, list[str]] = {}
        for ours, theirs in (*labels, *(pair[::-1] for pair in labels)):
            self._translations.setdefault(folded(ours), []).append(theirs)
        self._placed = lru_cache(maxsize=32)(self._place)

    def names(self, title: str) -> dict[str, float]:
        """A heading and its translations, each with how surely it is one."""
        if title not in self._names:
            names = {title: 1.0}
            for pair in self._pairs:
                for ours, theirs in (pair, pair[::-1]):
                    if score := likeness(title, ours):
                        names[theirs] = max(score, names.get(theirs, 0))
            self._names[title] = names
        return self._names[title]

    def wordings(self, value: str) -> list[str]:
        """A value, such as a verdict, and what the skill's own table of labels translates it to."""
        return [value, *self._translations.get(folded(value), ())]

    def title_in(self, title: str, language: str | None) -> str:
        """The heading in a language, if a translation is known beyond doubt."""
        if language != "vi" or detect_language(title) == "vi":
            return title
        name, score = max(list(self.names(title).items())[1:], key=lambda pair: pair[1], default=(title, 0))
        return name if score >= _SAME_NAME else title

    def likeness(self, title: str, heading: str) -> float:
        best = max(sureness * likeness(name, heading) for name, sureness in self.names(title).items())
        return best if best >= 0.5 else 0

    def place(self, report: AgentReport, slots: Sequence[Slot]) -> dict[int, Part]:
        """The section that fills each slot, by the slot's index. The best matches are settled first."""
        return self._placed(report, tuple(slots))

    def _place(self, report: AgentReport, slots: tuple[Slot, ...]) -> dict[int, Part]:
        has_headings = any(not part.is_label for part in report.parts)
        matches = []
        for index, slot in enumerate(slots):
            for part in report.parts:
                score = self.likeness(slot.title, part.title) or 0.5 * (
                    _concludes(slot.title) and _concludes(part.title)
                )
                is_in_rank = part.parent is None and not (part.is_label and has_headings)
                if (score and is_in_rank) or (score >= _SAME_NAME and not (part.is_label and part.parent)):
                    matches.append((not is_in_rank, -score, index, part.heading, part))
        placed: dict[int, Part] = {}
        for _, _, index, _, part in sorted(matches, key=lambda match: match[:4]):
            if index not in placed and part not in placed.values():
                placed[index] = part
        return placed

    def find(self, report: AgentReport, title: str) -> Part | None:
        """The section that a gate names. One that fills another slot of the template is not it, unless so named."""
        slots = self.template
        placed = self.place(report, slots)
        scores = [self.likeness(title, slot.title) for slot in slots]
        if max(scores, default=0) >= _SAME_NAME:
            return placed.get(scores.index(max(scores)))
        taken = [part for index, part in placed.items() if not scores[index] and words(part.title) != words(title)]
        scored = [(self.likeness(title, part.title), part) for part in report.parts if part not in taken]
        found = [(score, part) for score, part in scored if score >= (_SAME_NAME if part.is_label else 0.5)]
        return max(found, key=lambda match: (match[0], -match[1].level))[1] if found else None

    def assemble(self, sections: Mapping[str, str], language: str | None) -> str:
        """A report of the recorded sections, in the template's order. Those that it lacks come last."""
        left = dict(sections)
        matches = [
            (self.likeness(slot.title, name), index, name) for index, slot in enumerate(self.template) for name in left
        ]
        filled: dict[int, tuple[str, str]] = {}
        for score, index, name in sorted(matches, key=lambda match: -match[0]):
            if score and index not in filled and name in left:
                title = self.template[index].title
                is_translated = detect_language(name) == "vi" and words(name) != words(title)
                filled[index] = (name if is_translated else self.title_in(title, language), left.pop(name))
        headed = [*(filled[index] for index in sorted(filled)), *left.items()]
        blocks = [f"# {self.title}"] if self.title else []
        blocks += [f"## {name}\n\n{text.strip()}".rstrip() for name, text in headed]
        return "\n\n".join(blocks) + "\n"
