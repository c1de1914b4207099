"""One of each thing that a plugin can add. The settings switch it on with `plugins = ["example"]`."""

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from skill_lint.api import (
    Edit,
    Entry,
    Listed,
    Located,
    MarkdownFile,
    Plugin,
    Problem,
    Problems,
    Registry,
    Span,
    Workspace,
    file_rule,
    pattern,
    quoted,
    safe_fix,
)

if TYPE_CHECKING:
    from skill_lint.executor import Material

_EXCLAMATIONS = pattern(r"!{2,}")
_MOST_WORDS = 200


@file_rule("example/shouting", "warning", fixable="safe")
def shouting(file: MarkdownFile) -> Problems:
    """The prose has a run of exclamation marks.

    An agent follows a calm instruction as well as a loud one.
    """
    for found in _EXCLAMATIONS.finditer(file.document.prose):
        span = Span(*found.span())
        fix = safe_fix("Keep one exclamation mark", Edit(span, "!"))
        yield Problem(f"{quoted(found[0])} shouts at the agent.", span, "Use one mark, or none.", fix=fix)


def is_brief(run: "Material") -> tuple[bool | None, str]:
    if run.report is None:
        return None, "There is no report."
    words = len(run.report.split())
    return words <= _MOST_WORDS, f"The report has {words} words, and may have {_MOST_WORDS}."


def read_shelves(workspace: Workspace) -> Iterator[Registry]:
    """A shelf.yaml maps the names of skills to their files."""
    for path in workspace.listing.named("shelf.yaml"):
        root, base = workspace.data(path).root, posixpath.dirname(path)
        entries = []
        for name, file in root.pairs if root else ():
            listed = Listed(Located(path, file), (posixpath.normpath(posixpath.join(base, file.raw)),), "skill-file")
            entries.append(Entry(name.raw, Located(path, name), {}, (listed,)))
        yield Registry("index", "example-shelf", path, base, root, tuple(entries))


plugin = Plugin(rules=[shouting], gates={"G-BRIEF": is_brief}, registry_readers=[read_shelves])
