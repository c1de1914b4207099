import pytest

import skill_lint_schemas
from skill_lint.model.components.host_facts import ComponentFacts
from skill_lint.model.hosts.host import Host
from skill_lint.syntax.conformance import bundled_validator
from skill_lint.views.hosts import host_report
from support import skill

SCHEMA = "settings/hosts.schema.json"


@pytest.mark.parametrize("file", ["hosts.json", "components.json"])
def test_the_built_in_facts_fit_the_schema_that_users_write_to(file):
    assert list(bundled_validator(SCHEMA).iter_errors(skill_lint_schemas.load(file)["hosts"])) == []


def test_the_schema_describes_every_fact():
    facts = skill_lint_schemas.load(SCHEMA)["additionalProperties"]["properties"]
    assert {key.replace("-", "_") for key in facts} - {"extends"} == {*Host._fields, *ComponentFacts._fields} - {"id"}
    for fault, described in facts["faults"]["properties"].items():
        assert Host("new", "New").on_fault(fault) == described["default"]


def test_an_unknown_target_exits_2_with_a_suggestion(repo):
    done = repo.write({"skills/knots/SKILL.md": skill()}).run("--target", "codx")
    assert done.returncode == 2
    assert "Did you mean `codex`?" in done.stderr


def test_an_unknown_base_is_located(repo):
    done = repo.write({"knots/SKILL.md": skill(), "skill-lint.toml": '[hosts.mine]\nextends = "gemni"\n'}).run()
    assert done.returncode == 2
    assert "skill-lint.toml:2:12" in done.stderr


def test_facts_are_added_to_a_built_in_host(repo):
    repo.write({".claude/skills/knots/SKILL.md": skill(extra="allowed-tools: Read Splice\nrope: hemp\n")})
    assert len(repo.lint("hosts", "frontmatter", targets=["claude-code"])) == 2
    repo.write({"skill-lint.toml": '[hosts.claude-code]\ntools = ["Splice"]\nfields = ["rope"]\n'})
    assert repo.lint("hosts", "frontmatter", targets=["claude-code"]) == []


def test_a_new_host_can_be_a_target(repo):
    settings = 'targets = ["mine"]\n[hosts.mine]\nextends = "gemini"\nfolders = [".mine"]\nlimits.description = 10\n'
    repo.write({"skill-lint.toml": settings, ".mine/knots/SKILL.md": skill()})
    (finding,) = repo.lint("hosts")
    assert (finding.rule, finding.severity) == ("hosts/rejected-value", "error")
    assert "limit of 10, so the skill does not load in mine" in finding.message


@pytest.mark.parametrize(
    ("facts", "text", "verdict"),
    [
        ('[hosts.gemini]\nfaults.invalid-yaml = "dropped"', skill(extra="a: [\n"), "dropped"),
        ('[hosts.copilot]\nfaults.unquoted-colon = "loads"', skill(description="Use: tying"), "loads"),
        ('[hosts.codex]\nfaults.byte-order-mark = "loads"', "\ufeff" + skill(), "loads"),
        ('[hosts.copilot]\ntypes.allowed-tools = "string"', skill(extra="allowed-tools: [Read]\n"), "dropped"),
        ("[hosts.copilot]\nname-matches-folder = true", skill("hitches"), "dropped"),
    ],
)
def test_the_settings_have_the_last_word_over_what_was_observed(repo, facts, text, verdict):
    host = facts.removeprefix("[hosts.").partition("]")[0]
    repo.write({"skill-lint.toml": facts, "skills/knots/SKILL.md": text})
    assert host_report(repo.load())["skills"][0]["hosts"][host]["verdict"] == verdict
    assert bool(repo.outcome("frontmatter", "file", "hosts", targets=[host]).total("error")) == (verdict == "dropped")
