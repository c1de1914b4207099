import pytest

from support import skill

PATH = "skills/knots/SKILL.md"
SETTINGS = {"skill-lint.toml": 'frontmatter-schema = "own.yaml"\n'}


def test_each_departure_is_located_and_the_schema_decides_the_keys(repo):
    schema = "required: [team]\nproperties:\n  tier: {$ref: '#/$defs/tier'}\n$defs:\n  tier: {enum: [gold]}\n"
    repo.write({**SETTINGS, "own.yaml": schema, PATH: skill(extra="tier: gild\n")})
    assert repo.places("frontmatter") == [f"{PATH}:{at} error frontmatter/schema-mismatch" for at in ("2:1", "4:7")]


def test_an_override_can_name_the_schema(repo):
    settings = '[[overrides]]\npaths = ["skills/knots"]\nfrontmatter-schema = "own.yaml"\n'
    repo.write({"skill-lint.toml": settings, "own.yaml": "required: [team]\n"})
    repo.write({PATH: skill(), "skills/bends/SKILL.md": skill("bends")})
    assert [finding.location.path for finding in repo.lint("frontmatter")] == [PATH]


@pytest.mark.parametrize("schema", [None, "a: b: c", "type: text", "required: team", "$ref: other.json", "[]"])
def test_an_unusable_schema_is_reported_once(repo, schema):
    repo.write({**SETTINGS, PATH: skill(), "skills/bends/SKILL.md": skill("bends")})
    (finding,) = repo.write({"own.yaml": schema} if schema else {}).lint("frontmatter")
    assert "`own.yaml` cannot be used" in finding.message
