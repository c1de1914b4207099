"""A program that does the steps. It reads one request on stdin, as JSON or as a prompt, and answers on stdout."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from skill_lint.executor.program import Program, ProgramError
from skill_lint.executor.step_results import StepRequest, failure
from skill_lint.gates.judge import first_object
from skill_lint.text.wording import quoted

REQUEST_VERSION = 1


@dataclass(frozen=True)
class Agent:
    """A step handler."""

    program: Program
    takes_prompts: bool

    def __call__(self, request: StepRequest) -> Mapping[str, Any]:
        try:
            if self.takes_prompts:
                return _from_text(request, self.program.ask("\n\n".join(_prompt(request)) + "\n"))
            fields = {key: value for key, value in request._asdict().items() if key != "call_tool"}
            answer = self.program.ask(json.dumps({"version": REQUEST_VERSION, **fields}) + "\n")
        except ProgramError as error:
            return failure(error.category, error.code, str(error))
        try:
            result: Mapping[str, Any] = json.loads(answer)
        except (ValueError, RecursionError):
            return _unusable(answer, " For a command that answers in plain text, add `--agent-input prompt`.")
        return result


def _prompt(request: StepRequest) -> Iterator[str]:
    others = {key: value for key, value in request.input.items() if key != "query" and key not in request.outputs}
    parts = {
        "orchestrator": request.orchestrator_text,
        "instructions": request.skill_text,
        "earlier_steps": request.outputs,
        "input": others,
        "rejected_report": request.report,
        "why_the_last_attempt_failed": request.feedback,
        "output_schema": request.output_schema,
    }
    for tag, value in parts.items():
        if value:
            text = value.strip() if isinstance(value, str) else json.dumps(value, indent=1, ensure_ascii=False)
            yield f"<{tag}>\n{text}\n</{tag}>"
    if request.skill_text:
        # Said first, this makes a small model recite the instructions.
        yield f"Use the instructions above, and do not repeat them. Their files are in {request.skill_folder}."
    if request.output_schema:
        then = " After it, write the final report in Markdown." * bool(request.orchestrator_text)
        yield f"Answer with one JSON object that fits the output schema.{then}"
    elif request.orchestrator_text:
        yield "Answer with the final report in Markdown, in the orchestrator's output format, and nothing else."
    yield str(request.input.get("query", ""))


def _from_text(request: StepRequest, answer: str) -> Mapping[str, Any]:
    if not answer.strip():
        return failure("validation", "INVALID_RESULT", "The agent wrote nothing.")
    if not request.output_schema:
        return {"output": answer}
    found = first_object(answer)
    if not found:
        return _unusable(answer)
    output, rest = found
    report = rest.lstrip().removeprefix("```\n").strip() if request.orchestrator_text else ""
    return {"output": output, **({"report": f"{report}\n"} if report.strip("`") else {})}


def _unusable(answer: str, advice: str = "") -> Mapping[str, Any]:
    wrote = quoted(answer.strip()) if answer.strip() else "nothing"
    return failure("validation", "INVALID_RESULT", f"The agent wrote {wrote} where one JSON object is needed.{advice}")
