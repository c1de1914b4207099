"""Starter scenarios and a gates file for an existing harness. Nothing in them passes until it is filled in."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten, wrap

from skill_lint.model.gates.index import ProseScenario
from skill_lint.model.repository import Repository
from skill_lint.model.schemas.schema import Shape
from skill_lint.model.skills import Harness, Member
from skill_lint.scaffold.changes import Changes
from skill_lint.scaffold.filling import yaml_string
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.terminal import printable

_NUMBERING = pattern(r"(?i)\A\W*(?:(?:test )?(?:scenario|case|test)|kịch bản|S|TC?|TS)?[ -]?\d+\W*")
_WORD = pattern(r"[a-z0-9]+")
# A label such as `**Input:**`, and then a quotation or a fenced block. Anything else only describes a request.
_QUERY = pattern(
    r"(?im)^[-*#> ]{0,8}(?:user )?(?:input|query|prompt|request|message)s?\b[^\n:\"“`]{0,60}+[:*_>\s]{0,12}+"
    r"(?:[\"“](?P<quoted>[^\"“”]{1,2000})[\"”]|```(?:text)?\r?\n(?P<fenced>[^`]{1,2000})```)"
)
_DEGRADED = pattern(r"(?i)\bdegrad")
_SUPPLIED_BY_THE_RUN = ("language", "degradation_level")
_MOST_VALUES, _WIDTH = 6, 110


def plan_starters(repository: Repository, changes: Changes, harness: Harness) -> None:
    lead = repository.gates.lead(harness)
    graph = repository.graph
    route = repository.scenarios.target(graph.vertex(lead)) if lead else graph.execution_order(harness)
    steps = [vertex.member for vertex in route.steps]
    gates = _own_gates(repository, harness, steps)
    existing = [path for path in repository.gates.files.of(harness) if paths.is_within(path, harness.folder)]
    if existing:
        changes.kept += existing
        gates = {name: gate for name, gate in gates.items() if name in _ids(repository, harness)}
    else:
        changes.create(paths.join(harness.folder, "gates.yaml"), "\n".join(_gates_file(repository, gates, steps)))
    expected = list(dict.fromkeys((*_ids(repository, harness), *gates)))
    scenarios: Sequence[ProseScenario | None] = repository.gates.scenarios(harness) or [None]
    for number, prose in enumerate(scenarios, 1):
        opening = (*_opening(repository, lead, prose), *_request_fields(repository, lead, steps))
        lines = (*opening, *_steps(repository, steps), *_expectations(prose, expected), "")
        name = f"{number:02}-{_slug(prose.title if prose else 'Standard run')}".rstrip("-")
        changes.create(paths.join(harness.folder, f"tests/scenarios/{name}.scenario.yaml"), "\n".join(lines))


def _ids(repository: Repository, harness: Harness) -> list[str]:
    return [gate.id for gate in repository.gates.declared(harness) if gate.id]


def _own_gates(repository: Repository, harness: Harness, steps: Sequence[Member]) -> dict[str, tuple[str, str]]:
    """The description and the step of each gate that has no built-in check. Gates in prose are given ids."""
    index = repository.gates
    listers: dict[str, list[str]] = {}
    gates = list(index.declared(harness))
    for step in steps:
        if index.listed(step):
            for gate in filter(lambda gate: gate.id, index.of_member(step, harness)):
                listers.setdefault(gate.id, []).append(step.name)
                gates.append(gate)
    free_ids = (name for number in range(1, 2 * len(gates) + 1) if (name := f"G{number}") not in listers)
    found: dict[str, tuple[str, str]] = {}
    for gate in gates:
        if gate.id not in index.universal:
            owners = listers.get(gate.id, ())
            found.setdefault(gate.id or next(free_ids), (gate.text, owners[0] if len(owners) == 1 else ""))
    return found


def _gates_file(repository: Repository, gates: dict[str, tuple[str, str]], steps: Sequence[Member]) -> Iterator[str]:
    yield "# A gate without a `check` is reported as unchecked, and never as passed. U1 to U6 are built in."
    yield "# Checks: present, matches, count, number, one_of, order, schema. They read a `path` or a `section`."
    yield "version: 1"
    yield "gates:" if gates else "gates: {}"
    by_name = {step.name: step for step in steps}
    for name, (description, step) in gates.items():
        yield f"  {yaml_string(name)}:"
        yield f"    description: {yaml_string(' '.join(description.split()) or 'TODO: say what this gate asks for')}"
        if step:
            yield f"    step: {yaml_string(step)}"
        schema = repository.schemas.output_of(by_name[step]) if step else None
        if schema and (fields := list(schema.shape.properties)):
            yield from _comment(f"Fields of its output: {', '.join(fields)}", "    ")
        yield f"    # check: {{present: {{{'path: FIELD' if schema else 'section: HEADING'}}}}}"
    yield ""


def _opening(repository: Repository, lead: Member | None, prose: ProseScenario | None) -> Iterator[str]:
    text = repository.source(prose.path).slice(prose.body) if prose else ""
    if prose:
        line = repository.source(prose.path).line_of(prose.span.start)
        yield f"# From {paths.name(prose.path)}, line {line}:"
        for written in filter(str.strip, text.splitlines()):
            yield f"#   {printable(written.expandtabs().rstrip())}"
        yield ""
    yield "# This fails until each step has an attempt. Remove each `[]` and fill in the lines below it,"
    yield "# or use `skill-lint test --agent COMMAND --record`."
    yield "version: 1"
    yield f"name: {yaml_string(prose.title if prose else 'Standard run')}"
    if lead:
        yield f"skill: {yaml_string(lead.name)}"
    found = _QUERY.search(text)
    query = " ".join((found["quoted"] or found["fenced"]).split()) if found else ""
    yield "input:"
    yield f"  query: {yaml_string(query or 'TODO: write the request')}"


def _request_fields(repository: Repository, lead: Member | None, steps: Sequence[Member]) -> Iterator[str]:
    """What the request must hold: its own required fields, and those of each step that no earlier step must give."""
    schemas, given = repository.schemas, {"query"}
    if lead and (schema := schemas.input_of(lead)):
        yield from _fields(schema.shape, (name for name in schema.shape.required if name not in given), "  # ")
        given.update(schema.shape.required)
    given.update(_SUPPLIED_BY_THE_RUN)
    for step in steps:
        takes, gives = schemas.input_of(step), schemas.output_of(step)
        if takes and not (gives and gives.key == takes.key):
            lacking = [name for name in takes.shape.required if name not in given]
            yield from (f"{line}, for {printable(step.name)}" for line in _fields(takes.shape, lacking, "  # "))
            given.update(lacking)
        given.update(schemas.stage_names(step), (gives.shape.required or gives.shape.properties) if gives else ())


def _steps(repository: Repository, steps: Sequence[Member]) -> Iterator[str]:
    yield "steps:" if steps else "steps: {}"
    for step in steps:
        schema = repository.schemas.output_of(step)
        shape = schema.shape if schema else Shape(())
        fields = list(shape.required or shape.properties)
        yield f"  {yaml_string(step.name)}: []"
        yield "  #  - output:" if fields else "  #  - output: {}"
        yield from _fields(shape, fields, "  #      ")
    if steps:
        yield "  #    report_file: report.md"


def _fields(shape: Shape, names: Iterable[str], lead_in: str) -> Iterator[str]:
    return (printable(f"{lead_in}{yaml_string(name)}:  # {_hint(shape.field(name))}") for name in names)


def _hint(shape: Shape) -> str:
    if shape.values:
        values = [json.dumps(value.plain(), ensure_ascii=False) for value in shape.values]
        return "one of " + ", ".join(values[:_MOST_VALUES]) + ", ..." * (len(values) > _MOST_VALUES)
    types = shape.types - {"integer"} if "number" in shape.types else shape.types
    inner = shape.items if types == {"array"} else shape
    kinds = " or ".join(sorted(types)) if len(types) < _MOST_VALUES else "any value"
    return shorten(f"{kinds} with {', '.join(inner.required)}" if inner.required else kinds, _WIDTH)


def _expectations(prose: ProseScenario | None, gates: Sequence[str]) -> Iterator[str]:
    yield "expect:"
    yield f"  status: {'degraded' if prose and _DEGRADED.search(prose.title) else 'success'}"
    if gates:
        yield "  gates:"
        yield from (f"    {yaml_string(name)}: passed" for name in gates)


def _comment(text: str, indent: str) -> Iterator[str]:
    return (f"{indent}# {line}" for line in wrap(printable(text), _WIDTH))


def _slug(title: str) -> str:
    letters = unicodedata.normalize("NFKD", _NUMBERING.sub("", title).lower().replace("đ", "d"))
    words = _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))
    return "-".join(words[:6])[:60]
