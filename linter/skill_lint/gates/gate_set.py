"""The gates of one skill, and all that can be done with them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import skill_lint_schemas
from skill_lint.gates.declarative.combinators import evaluate
from skill_lint.gates.declarative.mutations import turns
from skill_lint.gates.declarative.scope import NO_DATA, Scope
from skill_lint.gates.form import Form
from skill_lint.gates.judge import Judge
from skill_lint.gates.language import language_of
from skill_lint.gates.reading.content import is_filled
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

    def share_filled(self, text: str) -> float:
        """How much of the output template a text fills in."""
        report = read_report(text)
        placed = self._form.place(report, self.template).items()
        filled = sum(is_filled(report.slice(part.body), self.template[index].body) for index, part in placed)
        return filled / max(len(self.template), 1)

    def judge(self, gate: Gate, material: Material, judge: Judge | None = None) -> Judgement:
        """Raises `GateError` if the gate itself is at fault."""
        checked = self._checked(gate, material)
        if checked and not self._is_open(gate, checked, material):
            return checked._replace(decided_by=None if checked.status == "unchecked" else "check")
        text, is_report = evidence_for(gate, material, is_final=gate in self.final_gates)
        verdict = judge.decide(gate.id, gate.criterion, text) if judge and gate.criterion and text is not None else None
        if verdict:
            return verdict if is_report else verdict._replace(line=None)
        if checked:
            return Judgement("unchecked", f"{checked.message} Only a judge can settle the gate.", checked.line)
        prose = gate.description and f", only prose: {quoted(gate.description)}"
        return Judgement("unchecked", f"It has no check{prose}.")

    def fools(self, judge: Judge, gate: Gate, material: Material) -> bool | None:
        """Whether the judge still passes the gate once its evidence is gone."""
        text, _ = evidence_for(gate, material, is_final=gate in self.final_gates)
        return judge.passes_without_evidence(gate.id, gate.criterion, text or "")

    def _checked(self, gate: Gate, material: Material) -> Judgement | None:
        if gate.function:
            return _call(gate, gate.function, material)
        if fault := material.report is not None and read_report(material.report).source.fault:
            return Judgement("failed", f"The report cannot be read: {fault.reason}.")
        with _blaming(gate):
            if gate.check:
                return evaluate(gate.check, self.scope(gate, material))
            if case := self._case(gate, material):
                return BUILT_IN[gate.id].judge(case)
        return Judgement("unchecked", "There is no report to read.") if gate.id in BUILT_IN else None

    def _is_open(self, gate: Gate, checked: Judgement, material: Material) -> bool:
        """A derived check may cover only a part of its gate, and knows only the English of its terms."""
        if gate.function or not (gate.check and gate.derivations):
            return False
        if checked.status == "failed":
            return language_of(material.report or "") not in ("en", None)
        return checked.status == "passed" and gate.needs_judge

    def mended(self, gate: Gate, material: Material) -> list[Material]:
        """Made-up changes that may bring a failing check to pass. They are for synthetic material only."""
        with _blaming(gate):
            changes = turns(gate.check, self.scope(gate, material), "passed") if gate.check else ()
            return [_changed(gate, material, scope) for _, scope in changes]

    def notices(self, gate: Gate, damage: Mutation) -> bool:
        """Whether the gate's own check stops passing."""
        checked = self._checked(gate, damage.material)
        return checked is not None and checked.status != "passed"

    def repair(self, gate: Gate, material: Material) -> str | None:
        """The mended report, or None if nothing honest can be done to it. Only U1 to U6 have repairs."""
        case = self._case(gate, material)
        mend = BUILT_IN[gate.id].repair if case and not case.report.source.fault else None
        with _blaming(gate):
            return mend(case) if case and mend else None

    def damages(self, gate: Gate, material: Material) -> list[Mutation]:
        """For material that passes the gate, each way to spoil it that the gate should notice."""
        checked = self._checked(gate, material)
        if not checked or checked.status != "passed":
            return []
        if gate.function:
            return _everything_taken(material)
        with _blaming(gate):
            if gate.check:
                changes = turns(gate.check, self.scope(gate, material))
                return [Mutation(description, _changed(gate, material, scope)) for description, scope in changes]
            case = self._case(gate, material)
            reports = BUILT_IN[gate.id].damages(case) if case else ()
            return [Mutation(description, material._replace(report=report)) for description, report in reports]

    def _case(self, gate: Gate, material: Material) -> GateInput | None:
        if gate.function or gate.check or gate.id not in BUILT_IN or material.report is None:
            return None
        return GateInput(read_report(material.report), material, {**_defaults(gate.id), **gate.params}, self._form)

    def scope(self, gate: Gate, material: Material) -> Scope:
        values, step = _values(gate, material)
        data = values.get(step, NO_DATA)
        return Scope(data, material.report, self._form)


def evidence_for(gate: Gate, material: Material, *, is_final: bool) -> tuple[str | None, bool]:
    """What a judge reads, and whether that is the report. No gate reads its banner."""
    values, step = _values(gate, material)
    data = values.get(step)
    if material.report is not None and gate.phase == "post" and (is_final or (data is None and step in values)):
        return read_report(material.report).source.text, True
    return data if data is None or isinstance(data, str) else json.dumps(data, indent=1, ensure_ascii=False), False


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
