"""A baseline follows the files that move."""

import json
import shutil

import pytest

from support import git, skill

STEPS = "\n".join(f"Pass the end round the post {count} times." for count in range(9))
KNOTS = skill(body=f"{STEPS}\n\nSee [the old page](old.md).\n")


@pytest.mark.parametrize("state", ["unstaged", "staged", "committed", "without git"])
def test_the_findings_of_a_moved_skill_stay_known(repo, state):
    repo.write({"skills/knots/SKILL.md": KNOTS, "skill-lint.toml": ""}).run("baseline")
    if state != "without git":
        repo.commit()
    (repo.root / "skills").rename(repo.root / "rope")
    if state == "staged":
        git(repo.root, "add", "--all")
    elif state == "committed":
        repo.commit()
    done = repo.run()
    assert (done.returncode, "stale" in done.stdout) == (0, False)
    repo.run("baseline", "--prune")
    stored = json.loads(repo.read("skill-lint-baseline.json"))
    assert (stored["version"], [entry["path"] for entry in stored["findings"]]) == (1, ["rope/knots/SKILL.md"])


def test_another_skill_with_the_same_defect_is_new(repo):
    repo.write({"skills/knots/SKILL.md": KNOTS}).run("baseline")
    repo.commit().write({"skills/sails/SKILL.md": skill("sails", "See [the old page](old.md).\n", "", "Trims sails.")})
    assert repo.run().returncode == 1
    shutil.rmtree(repo.root / "skills/knots")
    assert repo.run().returncode == repo.commit().run().returncode == 1


def test_an_entry_outlives_a_message_that_was_put_in_other_words(repo):
    repo.write({"skills/knots/SKILL.md": KNOTS}).run("baseline")
    stored = json.loads(repo.read("skill-lint-baseline.json"))
    stored["findings"][0]["message"] = "The link is dead."
    assert repo.write({"skill-lint-baseline.json": json.dumps(stored)}).run().returncode == 0
