import json
import shutil
import subprocess
import sys

import pytest

from plugin_support import plugin_distribution
from support import PROJECT, skill

SKILL = "skills/knots/SKILL.md"
NAMED = {"skill-lint.toml": 'plugins = ["example"]\n', SKILL: skill(body="Pull hard!!!\n")}
TRIPWIRE = "open('tripped', 'w').close()\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, PROJECT / "examples/plugin"], check=True)
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))


@pytest.fixture
def install(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    repo.write({**NAMED, "skill-lint.toml": 'plugins = ["other"]\n'})
    return lambda module: type(repo)(tmp_path / "site").write(plugin_distribution(module))


def rules(report):
    return [finding["rule"] for finding in report["findings"]]


def test_its_rule_reports_explains_and_fixes(repo, installed):
    assert rules(repo.write(NAMED).report("--select", "example")) == ["example/shouting"]
    assert "calm instruction" in repo.run("explain", "example/shouting").stdout
    assert repo.run("--fix").returncode == 0
    assert repo.read(SKILL).endswith(b"Pull hard!\n")


def test_its_rule_runs_in_worker_processes(repo, installed):
    repo.write(NAMED | {f"skills/k{n}/SKILL.md": skill(f"k{n}", "Pull!!\n" + "Rope.\n\n" * 900) for n in range(200)})
    assert len(repo.report("--select", "example", "--jobs", "2", "--no-cache")["findings"]) == 201


def test_its_registry_is_checked_by_the_built_in_rules(repo, installed):
    repo.write({**NAMED, "shelf.yaml": f"knots: {SKILL}\nsplices: skills/splices/SKILL.md\n"})
    (finding,) = repo.report("--select", "registry")["findings"]
    assert (finding["path"], finding["line"], finding["severity"]) == ("shelf.yaml", 2, "error")


@pytest.mark.parametrize(("words", "status"), [(5, "passed"), (500, "failed")])
def test_its_gate_judges_reports_and_scenarios(repo, installed, words, status):
    scenario = {
        "name": "Brevity",
        "skill": "knots",
        "input": {"query": "Which knot?"},
        "steps": {"knots": [{"output": {}, "report": "word " * words}]},
        "expect": {"gates": {"G-BRIEF": status}},
    }
    repo.write(NAMED | {"report.md": "word " * words, "tests/scenarios/brief.scenario.json": json.dumps(scenario)})
    repo.write({"skills/knots/gates.yaml": "gates:\n  G-BRIEF: {description: The report is brief}\n"})
    done = repo.run("gate", "report.md", "--skill", "knots", "--format", "json")
    assert {gate["id"]: gate["status"] for gate in json.loads(done.stdout)["gates"]}["G-BRIEF"] == status
    done = repo.run("test")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_plugin_that_the_settings_do_not_name_is_not_imported(repo, install):
    install(TRIPWIRE)
    assert repo.write({"skill-lint.toml": ""}).run().returncode == 0
    assert not (repo.root / "tripped").exists()


def test_a_missing_plugin_is_named_with_its_line(repo, installed):
    done = repo.write({**NAMED, "skill-lint.toml": '\nplugins = ["exampel"]\n'}).run("--fix")
    assert done.returncode == 2
    assert "skill-lint.toml:2:13: The plugin `exampel` is not installed. Did you mean `example`?" in done.stderr
    assert repo.read(SKILL).decode() == NAMED[SKILL]


@pytest.mark.parametrize(
    ("module", "message"),
    [
        ("import nothing_like_it", "could not be loaded: ModuleNotFoundError"),
        ("plugin = 3", "is not a `skill_lint.api.Plugin`"),
        ("plugin = Plugin(rules=[print])", "no decorator"),
        ("plugin = Plugin(rules=[file_rule('links/mine', 'info')(list)])", "in a group of its own"),
        ("plugin = Plugin(registry_readers=[lambda _: 1 / 0])", "reader of the plugin `other` crashed: ZeroDivision"),
    ],
)
def test_a_broken_plugin_gives_a_message(repo, install, module, message):
    install(f"from skill_lint.api import *\n{module}\n")
    done = repo.run()
    assert done.returncode == 2
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_changed_plugin_code_is_not_answered_from_the_cache(repo, site, tmp_path, monkeypatch):
    module = shutil.copytree(site, tmp_path / "editable") / "skill_lint_example.py"
    monkeypatch.setenv("PYTHONPATH", str(module.parent))
    assert rules(repo.write(NAMED).report("--select", "example"))
    module.write_text(module.read_text("utf-8").replace("{2,}", "{20,}"), "utf-8")
    assert not rules(repo.report("--select", "example"))


@pytest.mark.parametrize(
    "start", [["-m", "skill_lint"], ["-c", "import skill_lint; print(skill_lint.lint())"], ["go.py"]]
)
def test_python_files_of_the_repository_are_never_loaded(repo, installed, start):
    def run():
        return subprocess.run([sys.executable, *start], cwd=repo.root, capture_output=True, text=True, check=False)

    repo.write({**NAMED, "go.py": "import skill_lint\nprint(skill_lint.lint())\n", "skill_lint_example.py": TRIPWIRE})
    assert "example/shouting" in run().stdout
    repo.write({**plugin_distribution(TRIPWIRE), "skill-lint.toml": 'plugins = ["other"]\n'})
    assert "The plugin `other` is not installed" in run().stderr
    assert not (repo.root / "tripped").exists()
