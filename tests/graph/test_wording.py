"""Names that look like missing skills and are none, beside those that are."""

import pytest

from support import skill

STEP = {"skills/sub-tide-reader.md": skill("sub-tide-reader")}


def graph_findings(repo):
    return [f"{finding.severity} {finding.rule}" for finding in repo.lint("graph")]


def harness(text):
    return {**STEP, "skills/main.md": skill("crossing", f"Invoke `sub-tide-reader`.\n\n{text}\n")}


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Sibling harnesses share `sub-wind-check`.", None),
        ("This harness has no `sub-wind-check`.", None),
        ("Score each `sub-dimension`.", None),
        ("Run sub-basin checks on the estuary.", None),
        ("Invoke sub-almanac.", "warning"),
        ("Then `sub-wind-check` gives the gusts.", "error"),
        ("For example, invoke `sub-wind-check`.", "error"),
        ("The ferry was removed. Next comes `sub-wind-check`.", "error"),
    ],
)
def test_a_step_in_prose(repo, text, severity):
    assert graph_findings(repo.write(harness(text))) == ([f"{severity} graph/unknown-skill"] if severity else [])


@pytest.mark.parametrize(
    ("body", "extra", "expected"),
    [
        ('Called by `Skill("crossing")`.', "", []),
        ('Then call `Skill("crossing")`.', "", ["error graph/cycle"]),
        ("", "dependencies: [main]\n", ["warning graph/cycle"]),
    ],
)
def test_a_step_that_names_its_orchestrator(repo, body, extra, expected):
    repo.write({**harness(""), "skills/sub-tide-reader.md": skill("sub-tide-reader", body, extra)})
    assert graph_findings(repo) == expected


def test_the_step_of_another_harness_in_the_same_plugin_is_not_found(repo):
    whole = {f"north/{path}": text for path, text in harness("").items()}
    repo.write({**whole, "south/skills/main.md": harness("")["skills/main.md"], ".claude-plugin/plugin.json": "{}"})
    assert repo.places("graph") == ["south/skills/main.md:5:9 error graph/unknown-skill"]


@pytest.mark.parametrize(
    ("extra", "body", "is_missing"),
    [
        ("dependencies: [skill-creator]", "", False),
        ("dependencies: [sea-charts]", "", False),
        ("dependencies: [star-maps]", "Get it with `npx skills add acme/sky --skill star-maps`.", False),
        ("dependencies: [star-maps]", "", True),
        ("requires: [api-key, internet-access]", "", False),
        ("requires: a boat with an up-to-date chart", "", False),
        ("dependencies: [{name: tide-gauge, kind: command}]", "", False),
        ("dependencies: {required: [rope-care], optional: [star-maps]}", "", False),
        ("dependencies: {required: [rope-care, star-maps]}", "", True),
        ("metadata: {dependencies: rope-care star-maps}", "", True),
    ],
)
def test_dependencies_from_elsewhere(repo, extra, body, is_missing):
    repo.write(
        {
            "skills/knots/SKILL.md": skill("knots", body, f"{extra}\n"),
            "skills/rope-care/SKILL.md": skill("rope-care"),
            "skills-lock.json": '{"version": 1, "skills": {"sea-charts": {"source": "acme/sea"}}}',
        }
    )
    assert [finding.rule for finding in repo.lint("graph")] == ["graph/unknown-skill"] * is_missing


def test_a_harness_may_try_a_skill_that_it_can_do_without(repo):
    assert graph_findings(repo.write(harness('Try `Skill("star-maps")`.'))) == ["error graph/unknown-skill"]
    assert (
        graph_findings(repo.write(harness('Try `Skill("star-maps")`.\nIf Skill("star-maps") is unavailable, guess.')))
        == []
    )


def test_a_harness_may_require_what_is_no_skill(repo):
    step = skill("sub-tide-reader", extra="requires: [user-input, harbour-data]\n")
    assert graph_findings(repo.write({**harness(""), "skills/sub-tide-reader.md": step})) == []


def test_a_renamed_step_is_one_finding(repo):
    repo.write({**STEP, "skills/main.md": skill("crossing", "Invoke `sub-reader`.\n")})
    assert graph_findings(repo) == ["error graph/unknown-skill"]


@pytest.mark.parametrize(("rest", "severity"), [("", "warning"), (" (`rope-sheet-bend`)", "info")])
def test_a_short_name_beside_the_full_one_is_advice(repo, rest, severity):
    files = {"skills/rope-sheet-bend/SKILL.md": skill("rope-sheet-bend")}
    repo.write({**files, "skills/knots/SKILL.md": skill(body=f"Use the `sheet-bend` skill{rest} first.\n")})
    assert [finding.severity for finding in repo.lint("graph/dangling-reference")] == [severity]
