"""Starters: scenarios on synthetic data and a gates file for a harness, and evals for a plain skill."""

import json
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten, wrap
from typing import Any

from skill_lint.errors import SkillLintError
from skill_lint.executor.audit.synthetic import SyntheticRun
from skill_lint.executor.plan import RunPlan
from skill_lint.executor.runner import Runner
from skill_lint.gates.language import detect_language
from skill_lint.gates.types import GateError
from skill_lint.model.evals import eval_files
from skill_lint.model.gates.ids import UNIVERSAL
from skill_lint.model.gates.index import ProseScenario
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.model.skills import Harness, Skill
from skill_lint.scaffold.changes import Changes
from skill_lint.scaffold.filling import yaml_string
from skill_lint.scaffold.skills import harnesses_near
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.terminal import printable
from skill_lint.text.words import word_pattern

_NUMBERING = pattern(r"(?i)\A\W*(?:(?:test )?(?:scenario|case|test)|kịch bản|S|TC?|TS)?[ -]?\d+\W*")
_WORD = pattern(r"[a-z0-9]+")
# A label such as `**Input:**`, and then a quotation, a fenced block, or the lines of a paragraph or a list.
_QUERY = word_pattern(
    r"(?im)^[-*#> ]{0,8}(?:(?:user|test|sample) )?<gates.request>\b"
    r"(?:[^\n:\"“`]{0,60}+(?::|$))[:*_>\s]{0,12}+"
    r"(?:[\"“](?P<quoted>[^\"“”]{1,2000})[\"”]|```\w{0,10}\r?\n(?P<fenced>[^`]{1,4000})```"
    r"|(?P<described>[^\r\n#]{3,1000}+(?:\r?\n(?![-* ]{0,3}\*\*|#|---|```)[^\r\n]{1,1000}+){0,20}+))"
)
_QUOTED = pattern(r"[\"“]([^\"“”\n]{12,300})[\"”]")
_DEGRADED = pattern(r"(?i)\bdegrad")
_TROUBLE = "The synthetic run has errors, so review each `expect`. `skill-lint test --contract` explains them."
_WIDTH = 110


def plan_starters(runner: Runner, changes: Changes, here: str) -> None:
    """For the skill or the harness that `here` is in, else for those below it."""
    repository = runner.repository
    folders = repository.layout.skill_folders
    around = repository.folder_of(paths.join(here, "SKILL.md"))
    if around in folders and around not in repository.layout.harnesses:
        skills, harnesses = [repository.agent_skill(folders[around])], []
    elif around is not None or any(paths.is_within(harness.folder, here) for harness in repository.harnesses):
        skills, harnesses = [], harnesses_near(repository, here)
    else:
        skills, harnesses = (
            [repository.agent_skill(path) for f, path in folders.items() if paths.is_within(f, here)],
            [],
        )
    if not (skills or harnesses):
        raise SkillLintError("There is no harness here, and no skill. `skill-lint new NAME` makes one.")
    for harness in harnesses:
        _plan_harness(runner, changes, harness)
    existing = eval_files(repository) if skills else []
    for skill in skills:
        if own := [path for path in existing if repository.folder_of(path) == skill.folder]:
            changes.kept += own
        else:
            changes.create(paths.join(skill.folder, "evals/evals.json"), _json(_evals(skill)))
    if harnesses and changes.created:
        changes.advice.append("The steps' results are synthetic. `skill-lint test` runs them as they are.")
    flags = "--evals" if skills else "--agent-input prompt"
    changes.advice.append(f"To test the skill itself: skill-lint test {flags} --agent COMMAND --judge COMMAND --record")


def _evals(skill: Skill) -> dict[str, Any]:
    """The requests that the description quotes, or else one for an example of what it does."""
    purpose = " ".join(skill.description.split()).partition(". ")[0].rstrip(".") or skill.name
    prompts = _QUOTED.findall(skill.description)[:3] or [
        f"Make up a small, realistic case and work through it: {purpose}."
    ]
    expected = f"A concrete answer that does this: {purpose}."
    evals = [{"id": number, "prompt": prompt, "expected_output": expected} for number, prompt in enumerate(prompts, 1)]
    return {"skill_name": skill.name, "evals": evals}


def _plan_harness(runner: Runner, changes: Changes, harness: Harness) -> None:
    repository = runner.repository
    lead = repository.gates.lead(harness)
    if lead is None:
        raise SkillLintError("The harness has no orchestrator to run. Add skills/main.md.")
    try:
        synthetic = SyntheticRun(runner.plan(repository.graph.vertex(lead)))
        _plan_scenarios(runner, changes, synthetic)
    except (ScenarioError, GateError) as error:
        raise SkillLintError(f"The harness cannot run: {error} `skill-lint test --contract` says where.") from error
    if existing := [path for path in repository.gates.files.of(harness) if paths.is_within(path, harness.folder)]:
        changes.kept += existing
    else:
        changes.create(paths.join(harness.folder, "gates.yaml"), "\n".join(_gates_file(synthetic.plan)))


def _plan_scenarios(runner: Runner, changes: Changes, synthetic: SyntheticRun) -> None:
    repository, harness = runner.repository, synthetic.plan.target.harness
    home, first = paths.join(harness.folder, "tests/scenarios"), next(iter(synthetic.plan.steps))
    attempts, steps = synthetic.attempts(), dict[str, list[str]]()
    changes.create(f"{home}/synthetic/report.md", synthetic.material.report or "")
    for name, [attempt] in attempts.items():
        if isinstance(attempt["output"], str):
            steps[name] = [f"output: {yaml_string(attempt['output'])}"]
        else:
            file = f"synthetic/{len(steps) + 1}-{_slug(name)}.json"
            changes.create(f"{home}/{file}", _json(attempt["output"]))
            steps[name] = [f"output_file: {file}"]
        steps[name] += ["report_file: synthetic/report.md"] * ("report" in attempt)
    scenarios: Sequence[ProseScenario | None] = repository.gates.scenarios(harness) or [None]
    for number, prose in enumerate(scenarios, 1):
        title = prose.title if prose else "Standard run"
        text = repository.source(prose.path).slice(prose.body) if prose else ""
        request = {**synthetic.request, "query": _query(text, title, synthetic.plan)}
        if detect_language(request["query"]) == "vi":
            request["language"] = "en"
        level = {"degradation": 2} if _DEGRADED.search(title) else {}
        run = synthetic.play(runner, {first: [{**attempts[first][0], **level}]}, request)
        lines = [*_source_comment(repository, prose, text), "version: 1", f"name: {yaml_string(title)}"]
        lines += [f"skill: {yaml_string(synthetic.plan.lead.name)}", "input:", *_request(request), "steps:"]
        for name, fields in steps.items():
            degraded = [f"{key}: {value}" for key, value in level.items() if name == first]
            lines += [f"  {yaml_string(name)}:", "    - " + "\n      ".join((*fields, *degraded))]
        if run.errors and _TROUBLE not in changes.advice:
            changes.advice.append(_TROUBLE)
        lines += ["expect:", f"  status: {'success' if run.status == 'failed' else run.status}"]
        passed = [f"    {yaml_string(name)}: passed" for name, result in run.gates.items() if result.status == "passed"]
        lines += ["  gates:", *passed] if passed else []
        changes.create(
            f"{home}/" + f"{number:02}-{_slug(title)}".rstrip("-") + ".scenario.yaml", "\n".join((*lines, ""))
        )


def _query(text: str, title: str, plan: RunPlan) -> str:
    """The request that the prose quotes, else its description of one, else its first paragraph or its title."""
    found = list(_QUERY.finditer(text))
    said = (each[group] for group in ("quoted", "fenced", "described") for each in found)
    opening = text.strip().partition("\n\n")[0] if text.strip()[:1].isalpha() else ""
    fallback = opening or _NUMBERING.sub("", title) or plan.lead.name
    return " ".join(next(filter(None, said), fallback).replace("**", "").split())


def _request(request: Mapping[str, Any]) -> Iterator[str]:
    for name, value in request.items():
        note = "  # that of the synthetic report: remove this line before you record" * (name == "language")
        yield f"  {yaml_string(name)}: {yaml_string(value) if isinstance(value, str) else json.dumps(value)}{note}"


def _source_comment(repository: Repository, prose: ProseScenario | None, text: str) -> Iterator[str]:
    if prose:
        yield f"# From {paths.name(prose.path)}, line {repository.source(prose.path).line_of(prose.span.start)}:"
        yield from (f"#   {printable(line.expandtabs().rstrip())}" for line in text.splitlines() if line.strip())
        yield ""
    yield "# The steps' results are synthetic, so a pass shows only that the parts fit."
    yield "# `skill-lint test --agent COMMAND --record` replaces them with a real agent's."


def _gates_file(plan: RunPlan) -> Iterator[str]:
    """A derived check is only shown, so that it goes on following the skill's text."""
    gates, derived = [gate for gate in plan.gates.values() if gate.id not in UNIVERSAL], plan.derived()
    yield "# A gate is decided by its `check`, else by what is derived from the skill's text, else by `--judge`."
    yield "# Checks: present, matches, count, number, one_of, order, schema. They read a `path` or a `section`."
    yield "version: 1"
    yield "gates:" if gates else "gates: {}"
    for gate in gates:
        words = gate.criterion.replace("**", "") or "TODO: say what this gate asks for"
        yield f"  {yaml_string(gate.id)}:"
        yield f"    description: {yaml_string(words.rstrip('.'))}"
        if gate.step in plan.steps:
            yield f"    step: {yaml_string(gate.step or '')}"
        notes = [f"Derived: {each}" for each in derived.get(gate.id, ())]
        gives = plan.steps[gate.step].performers[0].gives if gate.step in plan.steps else None
        if gives and gives.shape.properties:
            notes.append(shorten(f"Fields of its output: {', '.join(gives.shape.properties)}", 3 * _WIDTH))
        yield from (f"    # {line}" for note in notes for line in wrap(printable(note), _WIDTH))
    yield ""


def _json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _slug(title: str) -> str:
    letters = unicodedata.normalize("NFKD", _NUMBERING.sub("", title).lower().replace("đ", "d"))
    words = _WORD.findall("".join(letter for letter in letters if not unicodedata.combining(letter)))
    return "-".join(words[:6])[:60]
