"""Drawn folder trees against the disk."""

import pytest

from support import skill

PAGES = [f"{letter}.md" for letter in "abcdef"]
FILES = {"skills/knots/SKILL.md": skill(), **{f"skills/knots/notes/{name}": "" for name in PAGES}}


def tree(top, *last):
    lines = ["└── notes/", *(f"    ├── {name}" for name in (*PAGES, *last))]
    return f"# Knots\n\n```text\n{top}\n├── SKILL.md\n" + "\n".join(lines) + "\n```\n"


@pytest.mark.parametrize(
    ("page", "top"), [("README.md", "skills/knots/"), ("skills/knots/README.md", "."), ("skills/knots/README.md", "x/")]
)
def test_a_tree_is_read_from_the_folder_that_it_fits(repo, page, top):
    (finding,) = repo.write({**FILES, page: tree(top, "g.md", "h.md  # more")}).lint("pages/stale-tree")
    assert finding.message == "The tree shows `skills/knots/notes/g.md`, which does not exist. It has 2 such entries."
    assert (finding.location.line, len(finding.related)) == (13, 1)


def test_a_file_that_moved_is_named_with_its_place(repo):
    repo.write({**FILES, "skills/knots/sheet-bend.md": "", "README.md": tree("skills/knots/", "sheet-bend.md")})
    assert [finding.help for finding in repo.lint("pages/stale-tree")] == ["It is at `skills/knots/sheet-bend.md`."]


@pytest.mark.parametrize(
    ("last", "others"),
    [
        (["<name>.md", "*.md", "..."], {}),
        (["g.md  # planned"], {}),
        (["output/"], {}),
        (["your-topic.md", "etc."], {}),
        (["v1.2 notes.txt"], {"skills/knots/notes/v1.2 notes.txt": ""}),
        (["g.md"], {".gitignore": "g.md\n"}),
        (["keys.json"], {"skills/knots/notes/keys.json.example": "{}"}),
        (["settings.local.json"], {}),
        (["g.md", "h.md", "i.md"], {}),
    ],
)
def test_what_need_not_be_there(repo, last, others):
    assert repo.write({**FILES, **others, "README.md": tree("skills/knots/", *last)}).lint("pages/stale-tree") == []
