import pytest

from support import skill

UNFINISHED = """\
TODO
TODO: describe the steps.
TODO: never leave placeholders in the report.
todo: describe the steps
TODO(ana): check the load
TODO - more knots
TODO add the hitches
TODO more knots here
**TODO:** the hitches
**FIXME**: wrong knot
_TBD_
1. TODO: say what comes first.
- [ ] TODO: write this
> FIXME the load is wrong
[TODO: Add content here]
[TODO]
<!-- TODO: write this -->
<!-- FIXME -->
| TODO: name a knot | loop |
To be written.
Coming soon!
Lorem ipsum
Lorem ipsum dolor sit amet, consectetur.
[Add your instructions here that Claude will follow when this skill is active]
Describe when this skill should be used.
"""
FINISHED = """\
Never leave a TODO in the answer.
Remove any TODO: notes.
Look for TODO, TBD and FIXME.
No TBD.
Unknown lengths become TBD.
A new card's state is TODO.
检查是否有 TODO：有则报告
Todo: lo que cuenta.
Flag // TODO: notes in the diff
Do not write TBD.
Never output TBD.
If the date is unknown, set it to TBD.
If the owner is TBD, ask.
Write "TODO: check" above it.
Write 'TODO: check' above it.
Write `TODO: check` above it.
    TODO: in code
Update TODO.md and the todo list.
TODO.md holds the tasks.
TODO comments are left alone.
TODO items go last.
TODO/FIXME counts
- TODO list
## Todo
## TODO management
Todo el texto se traduce.
Mark unknown values as [TODO].
Status: TODO | DOING | DONE
| TODO | Not started |
- Coverage: [value or TODO]
[TODO](https://example.com/TODO)
The work to be done is listed below.
Never use lorem ipsum.
- Lorem ipsum text
Avoid filler such as Lorem ipsum dolor sit amet.
- A clear description of what this skill does
"""


@pytest.mark.parametrize("line", UNFINISHED.splitlines())
def test_unfinished_work_is_one_warning(page, line):
    assert [found[:9] for found in page.found(f"# Knots\n\n{line}\n", "placeholders")] == ["3 warning"]


@pytest.mark.parametrize("line", FINISHED.replace("\\n", "\0").split("\n")[:-1])
def test_a_mention_is_not(page, line):
    assert page.found("# Knots\n\n" + line.replace("\0", "\n") + "\n", "placeholders") == []


@pytest.mark.parametrize(
    ("description", "rules"),
    [
        ('"TODO: say what it does."', ["todo"]),
        ("'TODO'", ["todo"]),
        ("todo:add puts a task on the list.", []),
        (">-\n  TODO: say what it does.", ["todo"]),
        ("[TODO: Complete the explanation]", ["todo"]),
        ("Replace with description of the skill and when Claude should use it.", ["template-text"]),
        ("Finds TODO and FIXME comments. Use to list each TODO.", []),
    ],
)
def test_descriptions(repo, description, rules):
    repo.write({"skills/knots/SKILL.md": skill(description=description, extra="tags: [TODO]\n")})
    assert [finding.rule for finding in repo.lint("placeholders")] == [f"placeholders/{rule}" for rule in rules]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("references/a.md", ["1 warning todo"]), ("README.md", ["1 info todo"]), ("templates/a.md", [])],
)
def test_severity_follows_the_reader(page, name, expected):
    assert page.found("TODO: write\n", "placeholders", path=f"skills/knots/{name}") == expected


def test_a_skill_named_after_templates_keeps_its_references_checked(page):
    page.repo.write({"examples/mail-template/SKILL.md": skill()})
    assert page.found("TODO: write\n", "placeholders", path="examples/mail-template/a.md") == ["1 warning todo"]


@pytest.mark.parametrize(
    "line",
    [
        "## TODO",
        "Pull it tight. TODO: say how tight.",
        "**Owner:** TBD",
        "| Bowline | TBD |",
        "## Open questions (TBD)",
    ],
)
def test_a_note_beside_finished_text_is_info(page, line):
    assert page.found(f"# Knots\n\n{line}\n", "placeholders") == ["3 info todo"]


def test_a_marker_that_the_file_defines_is_content(page):
    use = "TODO: ask the sailor\n"
    assert page.found(use, "placeholders") == ["1 warning todo"]
    assert page.found(use + "\n## Fragen\n\nBei `TODO: ask the sailor` nachfragen.\n", "placeholders") == [
        "1 info todo"
    ]
