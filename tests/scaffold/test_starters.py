import json
import shutil

import pytest

from support import FIXTURES, skill

PROSE = """# Scenarios

## Scenario 1: Đường ướt — "wet"

- **Input:** "When can I
  cross?"

## Scenario 2: Degraded data

- **Input:** a terse request.
- **Expected:** a notice.

## Scenario 3: Fog

**Trigger:** "Is it safe in fog?"

## Test coverage report

### Scenario 1: passed
"""


@pytest.fixture
def harness(repo):
    """The fixture harness as it was before it had scenario files and a gates file."""
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    (repo.root / "config/gates.yaml").unlink()
    for file in repo.root.rglob("*.scenario.*"):
        file.unlink()
    return repo.write({"tests/test-scenarios.md": PROSE})


def read(repo, path):
    return repo.load().data(path).root.plain()


def errors(repo):
    return {(f.location.path, f.rule, f.message) for f in repo.lint(show="warning") if f.severity == "error"}


def test_starters_run_at_once_and_hold_the_prose_and_the_gates(harness):
    assert harness.run("new", "--scenarios").returncode == 0
    report = harness.report("test")
    assert [each["outcome"] for each in report["scenarios"]] == ["passed"] * 3
    files = [read(harness, each["path"]) for each in report["scenarios"]]
    assert [each["input"]["query"] for each in files] == ["When can I cross?", "a terse request.", "Is it safe in fog?"]
    assert [each["expect"]["status"] for each in files] == ["success", "degraded", "success"]
    assert list(files[0]["expect"]["gates"]) == ["U1", "U2", "U3", "U4", "U5", "U6"]
    text = harness.read("tests/scenarios/01-duong-uot-wet.scenario.yaml").decode()
    assert ('#   - **Input:** "When can I\n' in text, "synthetic" in text) == (True, True)
    gates = read(harness, "gates.yaml")["gates"]
    assert gates["G2"] == {"description": "The margin of safety is 30 to 180 minutes"}
    assert gates["G-REQ"]["step"] == "sub-gather-requirements"
    assert errors(harness) == set()


def test_raising_the_declared_threshold_fails_the_starters(harness):
    harness.run("new", "--scenarios")
    main = harness.read("skills/main.md").decode().replace("At least 3 sources", "At least ten sources")
    done = harness.write({"skills/main.md": main}).run("test")
    assert (done.returncode, "the report needs 10" in done.stdout) == (1, True)


def test_a_second_run_keeps_everything(harness, disk):
    harness.run("new", "--scenarios")
    harness.write({"tests/scenarios/02-degraded-data.scenario.yaml": "# mine\n"})
    before = disk()
    assert "Created" not in harness.run("new", "--scenarios").stdout
    assert disk() == before


def test_the_request_gets_the_fields_that_it_needs(repo):
    schema = "input_schema: {required: [query, rope], properties: {rope: {enum: [hemp]}}}\n"
    repo.write({"skills/main.md": skill("ropes", extra=schema)}).run("new", "--scenarios")
    assert read(repo, "tests/scenarios/01-standard-run.scenario.yaml")["input"]["rope"] == "hemp"
    assert repo.run("test").returncode == 0


def test_gates_in_prose_keep_their_names_and_lose_their_markup(repo):
    table = "## Quality Gates\n\n| Gate | Rule | Fallback |\n| - | - | - |\n"
    table += "| Load | It is named | Ask |\n| Test | One is cited | |\n"
    repo.write({"skills/main.md": skill("ropes", table)}).run("new", "--scenarios")
    assert read(repo, "gates.yaml")["gates"]["prose-1"] == {"description": "Load: It is named"}
    [scenario] = repo.report("test")["scenarios"]
    assert [gate["id"] for gate in scenario["run"]["gates"]] == ["prose-1", "prose-2"]


def test_a_plain_skill_gets_evals(repo):
    description = 'Picks a knot. Use when asked "which knot holds a boat".'
    assert (
        repo.write({"skills/knots/SKILL.md": skill(description=description)}).run("new", "--scenarios").returncode == 0
    )
    assert json.loads(repo.read("skills/knots/evals/evals.json"))["evals"][0]["prompt"] == "which knot holds a boat"
    assert repo.lint("scenarios") == []
    assert "Found 1 eval in 1 file" in repo.run("test").stderr
    assert "Created" not in repo.run("new", "--scenarios").stdout


def test_the_starters_of_each_corpus_harness_run_and_add_no_error(repo, corpus):
    sources = sorted(path.parent.parent for path in corpus.glob("*/skills/main.md"))
    assert sources
    for source in sources:
        copy = type(repo)(shutil.copytree(source, repo.root / source.name, symlinks=True))
        before = errors(copy)
        assert copy.run("new", "--scenarios").returncode == 0
        assert errors(copy) == before
        summary = copy.report("test")["summary"]
        assert (summary["errors"], summary["failed"], bool(summary["passed"])) == (0, 0, True), source.name
