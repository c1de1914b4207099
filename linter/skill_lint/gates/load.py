"""Gather a skill's gates: those that it declares, with the checks that its gates files give them."""

from collections.abc import Iterable, Iterator, Mapping
from textwrap import dedent
from typing import Any

from skill_lint.gates.form import Form, Slot
from skill_lint.gates.gate_set import GateSet
from skill_lint.gates.types import DerivedCheck, Gate, GateError
from skill_lint.model.gate_files.faults import checks_in, reads_report
from skill_lint.model.gates.declarations import Declarations, Derivation
from skill_lint.model.gates.ids import UNIVERSAL
from skill_lint.model.gates.markdown import WrittenGate
from skill_lint.model.gates.material import NOTHING, GateFunction
from skill_lint.model.inputs import first_not_utf8
from skill_lint.model.located import Located
from skill_lint.model.repository import Repository
from skill_lint.model.schemas.validators import SchemaValidator
from skill_lint.model.skills import Harness
from skill_lint.syntax.nodes import Node


def universal_rubric(functions: Mapping[str, GateFunction] = NOTHING) -> GateSet:
    """For a report that belongs to no skill."""
    return GateSet([Gate(name, text, function=functions.get(name)) for name, text in UNIVERSAL.items()])


def load_rubric(repository: Repository, harness: Harness, functions: Mapping[str, GateFunction] = NOTHING) -> GateSet:
    """Each of `functions` decides the declared gate of its id. Raises `GateError` for a malformed gates file."""
    index = repository.gates
    lead = index.lead(harness)
    template = index.template(lead) if lead else None
    read = [*(skill.path for skill in harness.skills), *(registry.path for registry in harness.registries)]
    _require_utf8(repository, (*read, template.path if template else "", *index.files.of(harness)))
    definitions = dict(_definitions(repository, harness))
    gates: dict[str, Gate] = {}
    final: set[str] = set()
    declarations = Declarations(repository, harness)
    for name, declared in index.by_name(harness).items():
        if declared.source != "gates-file":
            final.add(name)
        if name in final or name in definitions:
            gates[name] = _declared(name, declared, declarations)
    for name, (declared, member) in declarations.step_gates.items():
        gates[name] = _declared(name, declared, declarations)._replace(step=member.name)
    for member in (member for member in harness.members if member is not index.lead(harness)):
        for declared in (declared for declared in index.of_member(member, harness) if declared.id):
            gate = gates.get(declared.id) or _declared(declared.id, declared, declarations)
            # A universal gate judges the report, whoever else is asked to heed it.
            gates[gate.id] = gate if gate.id in UNIVERSAL else gate._replace(step=member.name)
    for name, (key, definition) in definitions.items():
        gate = gates.get(name, Gate(name))._replace(path=definition.path, span=key.span)
        gates[name] = _defined(gate, definition, repository, harness)
        if _reads_report(name, definition):
            final.add(name)
    gates = {name: gate._replace(function=functions.get(name)) for name, gate in gates.items()}
    # What is derived from the text reads the report.
    final.update(name for name, gate in gates.items() if gate.check and gate.derivations)
    last = [gate for gate in gates.values() if gate.phase == "post" and (gate.id in final or gate.step is None)]
    own = [gate for gate in gates.values() if gate not in last]
    return GateSet(last, own, _form(repository, harness))


def derived_checks(repository: Repository, derivations: Iterable[Derivation]) -> list[DerivedCheck]:
    """One for each line that something was read from."""
    said: dict[tuple[str, int], list[str]] = {}
    for reading, path, span in derivations:
        said.setdefault((path, repository.source(path).line_of(span.start)), []).append(reading.said)
    return [DerivedCheck("; ".join(readings), *place) for place, readings in said.items()]


def _declared(name: str, written: WrittenGate, declarations: Declarations) -> Gate:
    """With the check and the parameters that its words give it."""
    text, derivations, is_mechanical = declarations.criterion(written)
    checks = [each.reading.check for each in derivations if each.reading.check]
    return Gate(
        name,
        ": ".join(filter(None, declarations.words_of(written))) if written.source == "prose" else written.text,
        check={"all": checks} if checks else None,
        params=_strictest(each.reading.params or {} for each in derivations),
        path=written.path,
        span=written.span,
        criterion=text,
        derivations=derivations,
        needs_judge=not is_mechanical and name not in UNIVERSAL,
    )


def _strictest(given: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Only thresholds are derived from the text, so only they can be given twice."""
    params: dict[str, Any] = {}
    for key, value in (pair for each in given for pair in each.items()):
        params[key] = (min if key == "max_tier" else max)(value, params[key]) if key in params else value
    return params


def _require_utf8(repository: Repository, paths: Iterable[str]) -> None:
    if problem := first_not_utf8(repository, paths):
        raise GateError(f"{problem.message} {problem.help}", problem.path, problem.span)


def _definitions(repository: Repository, harness: Harness) -> Iterator[tuple[str, tuple[Node, Located]]]:
    """Each id with its key and its definition. In a file that skills share, `step` may name another's."""
    files = repository.gates.files
    for path in files.of(harness):
        if faults := files.faults(path):
            raise GateError(f"{faults[0].message} {faults[0].help}", path, faults[0].span)
        for key, definition in files.entries(path):
            if (step := definition.text("step")) is None or harness.member(step):
                yield key.raw, (key, Located(path, definition))


def _defined(gate: Gate, definition: Located, repository: Repository, harness: Harness) -> Gate:
    def plain(node: Node, key: str) -> Any:
        """A check as plain data, but for a validator in place of each schema."""
        if key == "schema" and (schema := node.get("schema")):
            named = repository.gates.files.schema(Located(definition.path, schema))
            _require_utf8(repository, (each.path for each in named.reached()))
            return {**node.plain(), "schema": SchemaValidator(named).validator}
        if node.kind == "map":
            return {name.raw: plain(value, name.raw) for name, value in node.pairs}
        return [plain(item, "") for item in node.items] if node.kind == "list" else node.value

    fields = plain(definition.node, "")
    member = harness.member(fields.get("step", ""))
    is_whole = member is not None and member.is_orchestrator and len(harness.members) > 1
    if "check" in fields:
        gate = gate._replace(check=fields["check"], derivations=(), needs_judge=False)
    elif fields.get("phase") == "pre":
        gate = gate._replace(check=None, derivations=(), needs_judge=True)
    return gate._replace(
        criterion=gate.criterion or fields.get("description", ""),
        description=fields.get("description") or gate.description,
        step=None if is_whole else member.name if member else gate.step,
        phase=fields.get("phase", "post"),
        params=_strictest((gate.params, fields.get("params", {}))),
    )


def _reads_report(name: str, definition: Located) -> bool:
    check = definition.node.get("check")
    return any(reads_report(*each) for each in checks_in(check)) if check else name in UNIVERSAL


def _form(repository: Repository, harness: Harness) -> Form:
    lead = repository.gates.lead(harness)
    template = repository.gates.template(lead) if lead else None
    labels = list(repository.gates.labels(harness).items())
    if template is None:
        return Form(labels=labels)
    source = repository.source(template.path)
    slots = [Slot(each.title, dedent(source.slice(each.body)).strip(), each.is_optional) for each in template.sections]
    return Form(slots, labels, template.title)
