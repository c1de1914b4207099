"""The gates of one skill, and all that can be done with them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import skill_lint_schemas
from skill_lint.gates.declarative.combinators import evaluate
from skill_lint.gates.declarative.mutations import turns
from skill_lint.gates.declarative.scope import NO_DATA, Scope
from skill_lint.gates.form import Form
from skill_lint.gates.reading.report import read_report
from skill_lint.gates.types import Gate, GateError, Judgement, Mutation
from skill_lint.gates.universal.built_in import BUILT_IN
from skill_lint.gates.universal.case import GateInput
from skill_lint.model.gates.material import GateFunction, Material
from skill_lint.syntax.conformance import UnusableSchemaError
from skill_lint.text.user_patterns import PatternError
from skill_lint.text.wording import quoted


class GateSet:
    """`final_gates` judge the report, and `own_gates` each belong to one step."""

    def __init__(self, final_gates: Sequence[Gate], own_gates: Sequence[Gate] = (), form: Form | None = None) -> None:
        self.final_gates = tuple(final_gates)
        self.gates = (*own_gates, *final_gates)
        self._own_gates = tuple(own_gates)
        self._form = form or Form()
        self.template = self._form.template

    def step_gates(self, step: str, phase: str) -> tuple[Gate, ...]:
        return tuple(gate for gate in self._own_gates if gate.step == step and gate.phase == phase)

    def assemble(self, sections: Mapping[str, str], language: str | None) -> str:
        return self._form.assemble(sections, language)

    def judge(self, gate: Gate, material: Material) -> Judgement:
        """Raises `GateError` if the gate itself is at fault."""
        if gate.function:
            return _call(gate, gate.function, material)
        if fault := material.report is not None and read_report(material.report).source.fault:
            return Judgement("failed", f"The report cannot be read: {fault.reason}.")
        with _blaming(gate):
            if gate.check:
                return evaluate(gate.check, self._scope(gate, material))
            if case := self._case(gate, material):
                return BUILT_IN[gate.id].judge(case)
        if gate.id in BUILT_IN:
            return Judgement("unchecked", "There is no report to read.")
        return Judgement(
            "unchecked", f"It has no check{gate.description and f', only prose: {quoted(gate.description)}'}."
        )

    def repair(self, gate: Gate, material: Material) -> str | None:
        """The mended report, or None if nothing honest can be done to it. Only U1 to U6 have repairs."""
        case = self._case(gate, material)
        mend = BUILT_IN[gate.id].repair if case and not case.report.source.fault else None
        with _blaming(gate):
            return mend(case) if case and mend else None

    def damages(self, gate: Gate, material: Material) -> list[Mutation]:
        """For material that passes the gate, each way to spoil it that the gate should notice."""
        if self.judge(gate, material).status != "passed":
            return []
        if gate.function:
            return _everything_taken(material)
        with _blaming(gate):
            if gate.check:
                changes = turns(gate.check, self._scope(gate, material))
                return [Mutation(description, _changed(gate, material, scope)) for description, scope in changes]
            case = self._case(gate, material)
            reports = BUILT_IN[gate.id].damages(case) if case else ()
            return [Mutation(description, material._replace(report=report)) for description, report in reports]

    def _case(self, gate: Gate, material: Material) -> GateInput | None:
        if gate.function or gate.check or gate.id not in BUILT_IN or material.report is None:
            return None
        return GateInput(read_report(material.report), material, {**_defaults(gate.id), **gate.params}, self._form)

    def _scope(self, gate: Gate, material: Material) -> Scope:
        values, step = _values(gate, material)
        data = values.get(step, NO_DATA)
        return Scope(data, material.report, self._form)


def _values(gate: Gate, material: Material) -> tuple[Mapping[str, Any], str]:
    values = material.inputs if gate.phase == "pre" else material.outputs
    return values, gate.step or next(reversed(list(values)), "")


def _changed(gate: Gate, material: Material, scope: Scope) -> Material:
    values, step = _values(gate, material)
    values = values if scope.data is NO_DATA else {**values, step: scope.data}
    material = material._replace(report=scope.text)
    return material._replace(inputs=values) if gate.phase == "pre" else material._replace(outputs=values)


def _everything_taken(material: Material) -> list[Mutation]:
    """What a function reads is not known, so it is left nothing at all."""
    outputs, inputs = ({step: dict[str, Any]() for step in values} for values in (material.outputs, material.inputs))
    bare = Material(material.report and "", material.language, outputs, inputs)
    return [Mutation("empty the report and all data", bare)] if bare != material else []


def _call(gate: Gate, function: GateFunction, material: Material) -> Judgement:
    try:
        answer = function(material)
    except Exception as error:
        message = f"The function of the gate {quoted(gate.id)} raised {type(error).__name__}: {error}"
        raise GateError(message, gate.path, gate.span) from error
    holds, message = answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, gate.description)
    if not isinstance(holds, bool | None):
        message = f"The function of the gate {quoted(gate.id)} gave {quoted(repr(answer))}, not True, False or None."
        raise GateError(message, gate.path, gate.span)
    return Judgement("unchecked" if holds is None else "passed" if holds else "failed", str(message))


@contextmanager
def _blaming(gate: Gate) -> Iterator[None]:
    try:
        yield
    except PatternError as error:
        raise GateError(f"A pattern of the gate {quoted(gate.id)} {error}.", gate.path, gate.span) from error
    except UnusableSchemaError as error:
        message = f"The schema of the gate {quoted(gate.id)} cannot be used: {error}."
        raise GateError(message, gate.path, gate.span) from error


@cache
def _defaults(gate_id: str) -> dict[str, Any]:
    gates = skill_lint_schemas.load("gates.schema.json")["properties"]["gates"]["properties"]
    parameters = gates[gate_id]["properties"]["params"]["properties"]
    return {name: schema["default"] for name, schema in parameters.items() if "default" in schema}
