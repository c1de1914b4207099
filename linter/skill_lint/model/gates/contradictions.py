"""Where a harness says two things about one gate."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.gate_files.faults import checks_in
from skill_lint.model.gates.declarations import Declarations, Derivation
from skill_lint.model.gates.index import GateIndex
from skill_lint.model.gates.vocabulary import heading_words
from skill_lint.model.skills import Harness
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem, Related
from skill_lint.text.wording import listed, quoted

_ADVICE = "Remove it from the gates file, so that the skill's text decides, or make the two agree."


def double_meanings(repository: BaseRepository, harness: Harness) -> Iterator[Problem]:
    for second, first in Declarations(repository, harness).second_meanings:
        line = repository.source(first.path).line_of(first.span.start)
        message = (
            f"The gate {quoted(first.id)} asks for {quoted(second.text, 60)} here, but for {quoted(first.text, 60)} "
            f"on line {line}, so a pass of one is taken for both."
        )
        related = Related("its other meaning", first.span, first.path)
        yield Problem(message, second.span, "Give one of them another id.", second.path, (related,))


def contradictions(repository: BaseRepository, harness: Harness) -> Iterator[Problem]:
    """What the gates files ask that the skill's text does not."""
    index, declarations = repository.derived(GateIndex), Declarations(repository, harness)
    files = [path for path in index.files.of(harness) if not index.files.faults(path)]
    if not files:
        return
    declared = index.by_name(harness) | {name: gate for name, (gate, _) in declarations.step_gates.items()}
    lead, labels = index.lead(harness), index.labels(harness)
    template = index.template(lead) if lead else None
    definitions = {key.raw: (path, definition) for path in files for key, definition in index.files.entries(path)}
    for name, (path, definition) in definitions.items():
        if name not in declared or declared[name].source == "gates-file":
            continue
        for derivation in declarations.criterion(declared[name]).derivations:
            for node, asked in _departures(definition, derivation, labels.values()):
                message = f"The gates file gives {quoted(name)} {asked}, but the skill says: {derivation.reading.said}."
                yield Problem(
                    message, node.span, _ADVICE, path, (Related("declared here", derivation.span, derivation.path),)
                )
        sections = definition.at(("params", "sections"))
        if template and sections:
            named = [set(heading_words(item.raw).split()) for item in sections.items]
            required = (section for section in template.sections if not section.is_optional)
            if lost := [
                each for each in required if not any(words <= set(heading_words(each.title).split()) for words in named)
            ]:
                titles = listed(quoted(each.title) for each in lost[:5])
                message = f"The gates file lets {quoted(name)} pass without {titles}, which the output template has."
                yield Problem(
                    message, sections.span, _ADVICE, path, (Related("in the template", lost[0].span, template.path),)
                )


def _departures(definition: Node, derivation: Derivation, translations: Iterable[str]) -> Iterator[tuple[Node, str]]:
    for key, value in (derivation.reading.params or {}).items():
        if (node := definition.at(("params", key))) and node.value != value:
            yield node, f"`{key}: {node.raw}`"
    check, derived = definition.get("check"), derivation.reading.check or {}
    if check and derived and "present" not in derived and check.at(("present", "section")):
        yield check, "only a check that a section is present"
    for kind, arguments in checks_in(check) if check else ():
        ours = derived.get(kind.raw, {})
        if "values" in ours and (node := arguments.get("values")):
            declared, given = _plain(ours["values"]), _plain(item.raw for item in node.items) - _plain(translations)
            # Data may spell the verdicts in codes of its own.
            if given != declared and (given & declared or arguments.get("section")):
                yield node, f"the values {listed(quoted(item.raw) for item in node.items[:8])}"
        elif "sections" in ours and (node := arguments.get("sections")):
            first, second = (set(heading_words(title).split()) for title in ours["sections"])
            named = [set(heading_words(item.raw).split()) for item in node.items]
            if any(one <= second and other <= first for one, other in combinations(named, 2)):
                yield node, "the opposite order"
        elif "min" in ours and (node := arguments.get("min")) and node.value != ours["min"]:
            titles = (arguments.text("section") or "", ours.get("section", ""))
            if len(_plain(titles)) == 1 and not arguments.get("path"):
                yield node, f"`min: {node.raw}`"


def _plain(values: Iterable[str]) -> set[str]:
    return set(map(heading_words, values))
