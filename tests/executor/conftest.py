import json
import shutil
import sys

import pytest

from skill_lint.executor import Executor
from support import FIXTURES, Repo, skill

SCENARIO = "tests/scenarios/case.scenario.json"


class Tides(Repo):
    """A harness of three steps, which each test shapes for itself."""

    def build(self, gates=None, main_gates="", settings="", files=None, **fields):
        """Each keyword holds more registry fields for the skill of that name."""
        names = ["reader", "planner", "advisor"]
        entries = [{"name": "tides", "step": 0, "path": "skills/main.md", **fields.get("main", {})}]
        entries += [
            {"name": f"sub-{name}", "step": number, "path": f"skills/sub-{name}.md", **fields.get(name, {})}
            for number, name in enumerate(names, 1)
        ]
        entries.append({"name": "sub-spare", "type": "utility", "path": "skills/sub-spare.md"})
        body = f"## Quality Gates\n\n| Gate | Check |\n| --- | --- |\n{main_gates}" if main_gates else ""
        self.write({f"skills/sub-{name}.md": skill(f"sub-{name}", f"Do the {name}'s work.\n") for name in names})
        self.write({"skills/sub-spare.md": skill("sub-spare"), "skills/main.md": skill("tides", body)})
        self.write({"config/skill_registry.json": json.dumps({"skills": entries}), "skill-lint.toml": settings})
        return self.write({**({"gates.json": json.dumps({"gates": gates})} if gates else {}), **(files or {})})

    def scenario(self, reader=None, planner=None, advisor=None, spare=None, **values):
        steps = {
            "sub-reader": reader or [{"output": {"height": 1.2}}],
            "sub-planner": planner or [{"output": {"windows": ["10:40"]}}],
            "sub-advisor": advisor or [{"output": {"verdict": "Safe"}, "report": "# Tides\n\nCross at 10:40.\n"}],
            **({"sub-spare": spare} if spare else {}),
        }
        scenario = {"input": {"query": "When can I cross?"}, "steps": steps, "expect": {"status": "success"}, **values}
        return self.write({SCENARIO: json.dumps(scenario, indent=1)})

    def result(self, executor=None, **options):
        return (executor or Executor(self.root)).run(SCENARIO, **options)

    def play(self, **values):
        result = self.scenario(**values).result()
        assert not result.faults
        return result.run


@pytest.fixture
def tides(repo):
    return Tides(repo.root).build()


@pytest.fixture
def harness(repo):
    """A copy of the fixture harness."""
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    return repo


@pytest.fixture
def program(tmp_path):
    """Gives the command of a stand-in, whose code has what it was asked in `text`."""

    def command(code):
        file = tmp_path / f"program-{len(list(tmp_path.iterdir()))}.py"
        file.write_text(f"import json, re, sys\ntext = sys.stdin.buffer.read().decode()\n{code}\n", encoding="utf-8")
        return f'"{sys.executable}" -X utf8 "{file}"'

    return command


@pytest.fixture
def honest(program):
    """A judge that passes if a line of the material has the last word of the criterion."""
    return program("""
material, criterion = (re.search(f"<{tag}>\\n(.*)\\n</{tag}>", text, re.S)[1] for tag in ("material", "criterion"))
word = criterion.split()[-1].strip(".")
line = next((line for line in material.splitlines() if word in line), "")
print(f"VERDICT: {'pass' if line else 'fail'}\\nQUOTE: {line}\\nREASON: I looked for {word}.")
""")
