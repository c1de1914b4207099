"""What the command says to someone who does not know it yet."""

import pytest

from support import skill


def test_no_summary_in_the_list_of_commands_is_cut_off(repo):
    listing = repo.run("--help", env={"COLUMNS": "80"}).stdout.partition("Commands:")[2]
    assert "baseline" in listing
    assert "..." not in listing


@pytest.mark.parametrize(("word", "meant"), [("lsit", "list"), ("tests", "test"), ("fix", "--fix"), ("help", "--help")])
def test_a_mistyped_command_gets_a_suggestion(repo, word, meant):
    done = repo.run(word)
    assert done.returncode == 2
    assert done.stderr == f"skill-lint: error: {word}: no such command, file or folder. Did you mean `{meant}`?\n"


def test_a_folder_that_resembles_a_command_is_linted(repo):
    assert repo.write({"lists/SKILL.md": skill("lists")}).run("lists").stdout.startswith("Checked 1 skill")


def test_a_missing_baseline_says_how_to_write_that_very_file(repo):
    assert "with the same --baseline" in repo.write({"knots/SKILL.md": skill()}).run("--baseline", "old.json").stderr


@pytest.mark.parametrize("gate", ["U1", "u2", "U3", "U4", "U5", "U6"])
def test_a_universal_gate_is_explained(repo, gate):
    page = repo.run("explain", gate).stdout
    assert page.startswith(f"# {gate.upper()}\n")
    assert ("`min_sources` (default `3`)" in page) == (gate == "U1")
