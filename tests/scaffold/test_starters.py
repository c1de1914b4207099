import shutil

import pytest

from support import FIXTURES, skill

OUTPUTS = ("requirements", "evidence", "analysis", "knowledge", "advice")
PROSE = """# Scenarios

## Scenario 1: Đường ướt — "wet"

- **Input:** "When can I
  cross?"

## Scenario 2: Degraded data

- **Input:** a terse request.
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


def test_starters_hold_the_steps_schemas_gates_and_prose(harness):
    assert harness.run("new", "--scenarios").returncode == 0
    path = "tests/scenarios/01-duong-uot-wet.scenario.yaml"
    first, second = read(harness, path), read(harness, "tests/scenarios/02-degraded-data.scenario.yaml")
    assert (first["skill"], first["input"]) == ("causeway-crossing-advisor", {"query": "When can I cross?"})
    assert list(first["steps"])[::4] == ["sub-gather-requirements", "sub-advisor"]
    assert {"U1", "U6", "G4", "G-REQ"} <= first["expect"]["gates"].keys()
    assert "verdict:  # string" in harness.read(path).decode()
    assert '#   - **Input:** "When can I\n' in harness.read(path).decode()
    assert (second["input"]["query"][:4], second["expect"]["status"]) == ("TODO", "degraded")
    gates = read(harness, "gates.yaml")["gates"]
    assert gates["G2"] == {"description": "The margin of safety is 30 to 180 minutes"}
    assert gates["G-REQ"]["step"] == "sub-gather-requirements"
    assert errors(harness) == set()


def test_a_starter_passes_only_with_real_attempts_and_real_checks(harness):
    harness.run("new", "--scenarios")
    path = "tests/scenarios/01-duong-uot-wet.scenario.yaml"
    assert harness.run("test", path).returncode == 1
    text = harness.read(path).decode()
    for step, output in zip(read(harness, path)["steps"], OUTPUTS, strict=True):
        report = ", report_file: reports/standard.en.md" * (output == "advice")
        text = text.replace(f"{step}: []", f"{step}: [{{output_file: outputs/{output}.json{report}}}]")
    done = harness.write({path: text}).run("test", path)
    assert (done.returncode, "unchecked" in done.stdout) == (1, True)
    done = harness.write({"gates.yaml": (FIXTURES / "harness/config/gates.yaml").read_bytes()}).run("test", path)
    assert done.returncode == 0, done.stdout


def test_a_second_run_keeps_everything(harness, disk):
    harness.run("new", "--scenarios")
    harness.write({"tests/scenarios/02-degraded-data.scenario.yaml": "# mine\n"})
    before = disk()
    assert "Created" not in harness.run("new", "--scenarios").stdout
    assert disk() == before


def test_the_fields_that_the_request_needs_are_hinted(repo):
    schema = "input_schema: {required: [query, rope], properties: {rope: {enum: [hemp, nylon]}}}\n"
    repo.write({"skills/main.md": skill("ropes", extra=schema)}).run("new", "--scenarios")
    assert b'\n  # rope:  # one of "hemp", "nylon"\n' in repo.read("tests/scenarios/01-standard-run.scenario.yaml")


def test_gates_in_prose_get_ids(repo):
    repo.write(
        {"skills/main.md": skill("ropes", "## Quality Gates\n\n- [ ] The load is named\n- [ ] It cites a test\n")}
    )
    repo.run("new", "--scenarios")
    assert read(repo, "gates.yaml")["gates"]["G2"] == {"description": "It cites a test"}
    assert read(repo, "tests/scenarios/01-standard-run.scenario.yaml")["steps"] == {"ropes": []}


def test_no_starter_of_a_corpus_harness_passes_or_adds_an_error(repo, corpus):
    sources = sorted(path.parent.parent for path in corpus.glob("*/skills/main.md"))
    assert sources
    for source in sources:
        copy = type(repo)(shutil.copytree(source, repo.root / source.name, symlinks=True))
        before = errors(copy)
        assert copy.run("new", "--scenarios").returncode == 0
        assert errors(copy) == before
        summary = copy.report("test")["summary"]
        assert (summary["passed"], bool(summary["scenarios"])) == (0, True)


def test_fields_that_no_earlier_step_gives_are_listed_for_the_request(repo):
    needs = "input_schema:\n  required: [height, port, language]\n  properties:\n    port: {type: string}\n"
    files = {
        "skills/main.md": skill("tides", '1. `Skill("sub-read")`\n2. `Skill("sub-advise")`\n'),
        "skills/sub-read.md": skill("sub-read", extra="output_schema:\n  required: [height]\n"),
        "skills/sub-advise.md": skill("sub-advise", extra=needs),
    }
    assert repo.write(files).run("new", "--scenarios").returncode == 0
    text = repo.read("tests/scenarios/01-standard-run.scenario.yaml").decode()
    assert text.partition("input:\n")[2].partition("steps:")[0].splitlines()[1:] == [
        "  # port:  # string, for sub-advise"
    ]
