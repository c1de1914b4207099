"""What can be wrong with a gates file."""

from collections.abc import Callable, Collection, Iterator

import skill_lint_schemas
from skill_lint.model.gate_files.expressions import expression_fault
from skill_lint.model.inputs import unknown_version
from skill_lint.model.near_names import NearNames
from skill_lint.model.schemas.schema import Schema
from skill_lint.syntax.conformance import UnusableSchemaError, bundled_mismatches
from skill_lint.syntax.data import DataFile
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.user_patterns import PatternError, compile_user_pattern
from skill_lint.text.wording import did_you_mean, listed, quoted

_SCHEMA = "gates.schema.json"
# Each check must have one key of each of its groups.
_NEEDS = {
    "present": (("path", "section"),),
    "matches": (("all", "any", "pattern"),),
    "count": (("path", "section"), ("min", "max")),
    "number": (("path", "section"),),
    "one_of": (("path", "section"),),
    "order": (("sections", "values", "direction"),),
}
_CONFLICTS = (
    ("path", "section"),
    ("sections", "path"),
    ("sections", "section"),
    ("sections", "values"),
    ("direction", "values"),
)
Schemas = Callable[[Node], Schema]


def faults_of(data: DataFile, steps: Collection[str], schemas: Schemas) -> list[Problem]:
    """`steps` are the names that `step` may give."""
    if data.root is None:
        assert data.fault
        message = f"The gates file cannot be read, so none of its gates is checked: {data.fault.reason.rstrip('.')}."
        return [Problem(message, data.fault.span, "Correct the file at this place.")]
    if problem := unknown_version(data.root, "gates file"):
        return [problem]
    try:
        mismatches = bundled_mismatches(data.root, _SCHEMA)
    except UnusableSchemaError:
        return [Problem("The checks are nested too deeply to be read.", data.root.span, "Use fewer combinators.")]
    found = [mismatch.problem for mismatch in mismatches]
    for _, (key, _) in data.root.repeated_keys():
        found.append(Problem(f"{quoted(key.raw)} is given twice, so the first is lost.", key.span, "Keep one of them."))
    malformed = {mismatch.steps[1] for mismatch in mismatches if len(mismatch.steps) > 1}
    gates = data.root.get("gates")
    found += _step_faults(gates, steps) if gates else ()
    for key, gate in gates.pairs if gates else ():
        if key.raw not in malformed:
            found += _gate_faults(key.raw, gate, schemas)
    return sorted(set(found), key=lambda fault: (fault.span, fault.message))


def checks_in(check: Node) -> Iterator[tuple[Node, Node]]:
    """The kind and the arguments of a check, and of each check inside it."""
    for kind, arguments in check.pairs:
        yield kind, arguments
        inner = {"all": arguments.items, "any": arguments.items, "not": (arguments,)}.get(kind.raw, ())
        if kind.raw in ("each", "when"):
            inner = tuple(value for _, value in arguments.pairs)
        for nested in inner:
            yield from checks_in(nested)


def reads_report(kind: Node, arguments: Node) -> bool:
    return kind.raw in _NEEDS and arguments.get("path") is None


def _step_faults(gates: Node, steps: Collection[str]) -> Iterator[Problem]:
    near, choices = NearNames(steps), listed(map(quoted, sorted(steps)[:12]), "or")
    for _, gate in gates.pairs:
        step = gate.get("step")
        if step and step.string and step.string not in steps:
            advice = did_you_mean(step.string, near.shortlist(step.string)) or f"Use {choices}."
            yield Problem(
                f"There is no step {quoted(step.string)}, so the gate has nothing to read.", step.span, advice
            )


def _gate_faults(gate_id: str, gate: Node, schemas: Schemas) -> Iterator[Problem]:
    if (key := gate.key("params")) and gate_id not in skill_lint_schemas.load(_SCHEMA)["properties"]["gates"][
        "properties"
    ]:
        message = f"{quoted(gate_id)} has `params`, which only U1 to U6 take."
        yield Problem(message, key.span, "Put the values in the gate's `check`.")
    if expression := gate.at(("params", "claim_pattern")):
        yield from _pattern_faults(expression)
    phase, check = gate.get("phase"), gate.get("check")
    is_early = phase is not None and phase.raw == "pre"
    if phase and is_early and not gate.get("step"):
        yield Problem("The gate reads a step's input, but names no step.", phase.span, "Add `step`.")
    for kind, arguments in checks_in(check) if check else ():
        yield from _shape_faults(kind, arguments)
        yield from _value_faults(kind, arguments, schemas)
        if is_early and reads_report(kind, arguments):
            message = f"{quoted(kind.raw)} reads the report, which does not exist yet in the phase `pre`."
            yield Problem(message, kind.span, "Give it a `path` into the step's input, or remove `phase`.")


def _shape_faults(kind: Node, arguments: Node) -> Iterator[Problem]:
    name = quoted(kind.raw)
    needs = (*_NEEDS.get(kind.raw, ()), *([("path",)] if arguments.get("direction") else ()))
    for group in needs:
        if not any(map(arguments.get, group)):
            keys = listed(map(quoted, group), "or")
            yield Problem(f"{name} has no {keys}, so it cannot be decided.", kind.span, f"Add {keys}.")
    for first, second in _CONFLICTS:
        if arguments.get(first) and (key := arguments.key(second)):
            yield Problem(f"{name} has both `{first}` and `{second}`, but can use only one.", key.span, "Remove one.")
    least, most, terms = arguments.get("min"), arguments.get("max"), arguments.get("any")
    if least and kind.raw == "matches" and least.value > len(terms.items if terms else ()):
        yield Problem(f"`min` is {least.raw}, and `any` has fewer terms than that.", least.span, "Add terms to `any`.")
    if least and most and least.value > most.value:
        message = f"`min` is {least.raw} and `max` is {most.raw}, so the check can never pass."
        yield Problem(message, least.span, "Make `min` the smaller of the two.")


def _value_faults(kind: Node, arguments: Node, schemas: Schemas) -> Iterator[Problem]:
    if kind.raw == "not":
        return
    if (path := arguments.get("path")) and (reason := expression_fault(path.value)):
        advice = 'Write a path such as `windows[0].from`. A key with a hyphen or a space needs "double quotes".'
        yield Problem(f"The path {quoted(path.value)} is not valid JMESPath: {reason}.", path.span, advice)
    if expression := arguments.get("pattern"):
        yield from _pattern_faults(expression)
    if schema := arguments.get("schema"):
        yield from _schema_faults(schema, schemas)


def _pattern_faults(expression: Node) -> Iterator[Problem]:
    try:
        compile_user_pattern(expression.value)
    except PatternError as error:
        advice = "Correct it. A backslash makes a bracket or another special character literal."
        yield Problem(f"The pattern {quoted(expression.value)} {error}.", expression.span, advice)


def _schema_faults(written: Node, schemas: Schemas) -> Iterator[Problem]:
    try:
        schema = schemas(written)
    except UnusableSchemaError as error:
        yield Problem(f"The schema cannot be used: {error}.", written.span, "Give a schema, or its path from the root.")
        return
    for problem in schema.problems if written.kind == "map" else ():
        yield problem._replace(message=f"The schema cannot be used: {problem.message}.")
    for reference, target in (found for inner in schema.walk() for found in inner.references()):
        if written.kind == "map" and target.schema is None:
            yield Problem(f"The `$ref` {quoted(reference.raw)} leads to no schema.", reference.span, "Correct it.")
