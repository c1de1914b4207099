"""Mistakes in a harness's calls, registry, gates and scenarios."""

import re

from injections.site import Place, Site, UnsuitableError, injects

_PROSE_SCENARIOS = r"^tests/test-scenarios\.md$"
_GATE_ROW = r"^(\| \**G\d\b.*\n)"


def _registry(site: Site) -> str:
    return site.file(r"skill_registry\.yaml$")


def _extend_entry(site: Site, lines: str) -> list[Place]:
    return site.replace(_registry(site), r"^    step: [1-3]\n()", lambda _: f"    {lines}\n")


def _add_scenario(site: Site) -> str:
    path, step = "tests/scenarios/usual.scenario.yaml", site.file(r"^skills/sub-.*\.md$")[7:-3]
    site.write("tests/scenarios/usual.md", "A report.\n")
    site.write(path, f"steps:\n  {step}:\n    - report_file: usual.md\nexpect:\n  status: success\n")
    site.settle()
    return path


@injects("graph/unknown-skill", "harness")
def misspell_a_call(site: Site) -> list[Place]:
    return site.replace(site.main, r"""Skill\(["']sub-([\w-]+)""", site.misspell)


@injects("graph/unknown-skill", "harness")
def delete_a_called_skill(site: Site) -> list[Place]:
    path = site.file(r"^skills/sub-.*\.md$")
    del site.files[path]
    places = [Place(site.main, n, n) for n, line in enumerate(site.lines(site.main), 1) if path[7:-3] in line]
    site.pick(places)
    return places


@injects("graph/unreached-skill", "harness")
def add_a_step_that_nothing_calls(site: Site) -> list[Place]:
    text = site.text(site.file(r"^skills/sub-.*\.md$"))
    return site.write("skills/sub-peer-review.md", re.sub(r"(?m)^name: .*", "name: sub-peer-review", text))


@injects("graph/unknown-fallback", "harness")
def fall_back_on_a_missing_skill(site: Site) -> list[Place]:
    return site.add_key("fallback_skill: sub-offline-mode", site.file("^skills/sub-"))


@injects("graph/later-step", "harness")
def depend_on_a_later_step(site: Site) -> list[Place]:
    return _extend_entry(site, "dependencies: [sub-advisor]")


@injects("registry/unregistered-skill", "harness")
def drop_a_registry_entry(site: Site) -> list[Place]:
    name = site.file(r"^skills/sub-.*\.md$")[7:-3]
    site.replace(_registry(site), rf"^(  - name: {name}\n(?:    .*\n)+)", lambda _: "")
    return [Place(f"skills/{name}.md"), Place(_registry(site))]


@injects("registry/duplicate-id", "harness")
def repeat_a_registry_entry(site: Site) -> list[Place]:
    return site.replace(_registry(site), r"^(  - name: .*\n(?:    .*\n)+)", lambda entry: entry * 2)


@injects("registry/name-drift", "harness")
def copy_the_path_of_another_entry(site: Site) -> list[Place]:
    path, other = site.file(r"^skills/definitions/"), site.file(r"^skills/sub-.*\.md$")
    site.replace(path, r'sub_skill_md": "(skills/sub-.*?)"', lambda _: other)
    return [Place(path)]


@injects("registry/step-clash", "harness")
def give_two_steps_one_number(site: Site) -> list[Place]:
    return site.replace(_registry(site), r"step: ([2-5])", lambda old: str(int(old) - 1))


@injects("registry/several-orchestrators", "harness")
def add_a_second_orchestrator(site: Site) -> list[Place]:
    return site.replace(_registry(site), r"category: (sub-agent)", lambda _: "harness")


@injects("registry/missing-orchestrator", "harness")
def delete_the_orchestrator(site: Site) -> list[Place]:
    del site.files[site.main]
    site.files.pop("SKILL.md", None)
    return [Place("")]


@injects("registry/unknown-tool", "harness")
def misspell_a_tool(site: Site) -> list[Place]:
    return site.replace(site.file(r"skill_registry\.yaml$|^skills/definitions/"), r'tools"?: \["?(\w+)', site.misspell)


@injects("registry/missing-template", "harness")
def misspell_a_template(site: Site) -> list[Place]:
    return site.replace(site.file(r"^skills/definitions/"), r'_template": "(.*)"', site.misspell)


@injects("registry/missing-module", "harness")
def name_a_missing_module(site: Site) -> list[Place]:
    return _extend_entry(site, "agent_module: tools.planner.PlannerAgent")


@injects("registry/invalid-date", "harness")
def give_a_bad_date(site: Site) -> list[Place]:
    return _extend_entry(site, f"metadata: {{created_at: {site.one_of('03/04/2026', 'March 2026', '2026-02-30')}}}")


@injects("registry/invalid-version-range", "harness")
def swap_a_version_range(site: Site) -> list[Place]:
    return _extend_entry(site, "metadata: {compatibility: {min_version: 2.0.0, max_version: 1.5.0}}")


@injects("gates/duplicate-gate", "harness")
def repeat_a_gate(site: Site) -> list[Place]:
    return site.replace(site.main, _GATE_ROW, lambda row: row * 2, prose=True)


@injects("gates/undefined-gate", "harness")
def use_an_undefined_gate(site: Site) -> list[Place]:
    return site.replace(site.file(_PROSE_SCENARIOS), r"Gates.*\b(G\d)\b", lambda _: "G19")


@injects("gates/malformed-id", "harness")
def cut_a_gate_id(site: Site) -> list[Place]:
    return site.replace(site.file(_PROSE_SCENARIOS), r"Gates.*G\d, (G\d)\b", lambda _: "G")


@injects("gates/wrong-count", "harness")
def miscount_the_gates(site: Site) -> list[Place]:
    gates = set(re.findall(r"(?m)^\| \**([UG]\d+)\b", site.text(site.main)))
    site.pick(gates)
    return site.insert(f"The report must pass all {len(gates) + 3} quality gates.")


@injects("gates/no-gates", "harness")
def drop_the_gates(site: Site) -> list[Place]:
    site.write(site.main, re.sub(r"(?ms)^## [^\n]*Gate.*?(?=^## |\Z)", "", site.text(site.main)))
    if re.search(r"(?m)^#.*Gate", site.text(site.main)) or any(
        re.search("registry.y|definitions/", path) for path in site.files
    ):
        raise UnsuitableError
    return [Place(site.main)]


@injects("gates/template-breaks-u2", "harness")
def put_the_recommendation_first(site: Site) -> list[Place]:
    pair = r"^(## .*Disclosure.*\n(?:(?!## ).*\n)*## .*Recommendation.*\n)"
    return site.replace(site.main, pair, lambda old: old.splitlines()[-1] + "\n\n" + old.rpartition("## ")[0])


@injects("gates/invalid-file", "harness")
def malform_a_gates_file(site: Site) -> list[Place]:
    site.write("gates.yaml", "gates:\n  G1:\n    description: Has a risk\n    check: {count: {path: risks, min: 1}}\n")
    site.settle()
    return site.replace("gates.yaml", r"\b(check|count|path)\b", site.misspell)


@injects("scenarios/unknown-sub-skill", "harness")
def misspell_a_step_in_a_scenario(site: Site) -> list[Place]:
    name = site.file(r"^skills/sub-.*\.md$")[11:-3]
    return site.replace(site.file(_PROSE_SCENARIOS), rf"\bsub-({name})\b", site.misspell)


@injects("scenarios/broken-reference", "harness")
def break_a_scenario_reference(site: Site) -> list[Place]:
    return site.replace(_add_scenario(site), r"(?:sub-|file: )([\w-]+)", site.misspell)


@injects("scenarios/invalid-file", "harness")
def malform_a_scenario(site: Site) -> list[Place]:
    return site.replace(_add_scenario(site), r"\b(expect|status|success|report_file)\b", site.misspell)
