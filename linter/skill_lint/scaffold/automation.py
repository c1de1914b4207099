"""The pre-commit entry and the workflow."""

import json
from importlib.metadata import PackageNotFoundError, distribution
from textwrap import indent
from typing import NamedTuple

from skill_lint.scaffold.changes import Changes
from skill_lint.scaffold.filling import fill, yaml_string
from skill_lint.syntax.data import parse_data
from skill_lint.syntax.splices import Splice
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span
from skill_lint.workspace.workspace import read_file

_HOOKS, _WORKFLOW = ".pre-commit-config.yaml", ".github/workflows/skill-lint.yml"
_ON_GITHUB = pattern(r"\w+://(?:[^/@]+@)?github\.com/(?P<repository>[\w.-]+/[\w.-]+?)(?:\.git)?/?")
_HOOK = pattern(r"""(?m)^[^#\n]*\bid:\s*["']?skill-lint(?:-fix)?["']?(?![\w-])""")


class Origin(NamedTuple):
    """The GitHub repository and the commit that this copy was installed from."""

    repository: str
    commit: str


def installed_origin() -> Origin | None:
    try:
        record = json.loads(distribution("skill-lint").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        return None
    found = _ON_GITHUB.fullmatch(record.get("url", ""))
    return Origin(found["repository"], record["vcs_info"]["commit_id"]) if found and "vcs_info" in record else None


def plan_workflow(changes: Changes, origin: Origin | None, folder: str) -> None:
    """`folder` leads from the top of the work tree to the root, and is empty if they are the same."""
    text = fill("workflow.yml", action="@".join(origin or ("OWNER/skill-lint", "main")))
    if folder:
        text += f"        with:\n          working-directory: {yaml_string(folder)}\n"
    changes.create(_WORKFLOW, text)
    if not origin and _WORKFLOW in changes.created:
        changes.advice.append(f"In {_WORKFLOW}, replace OWNER with the account that hosts skill-lint.")


def plan_hook(changes: Changes, origin: Origin | None, folder: str) -> None:
    """Without an origin to fetch from, the hook runs the command that is installed."""
    entry = fill("hook.yaml", **origin._asdict()) if origin else fill("local-hook.yaml")
    if folder:
        entry += f"      args: [{yaml_string(f'./{folder}')}]\n"
    if changes.exists(_HOOKS):
        source = Source.decode(_HOOKS, read_file(changes.root / _HOOKS))
        splice = None if _HOOK.search(source.text) else _added(source, entry)
        if not splice:
            changes.kept.append(_HOOKS)
            if not _HOOK.search(source.text):
                changes.advice += [f"Add this to `repos` in {_HOOKS}:", *indent(entry, "  ").splitlines()]
            return
        changes.extend(source, splice)
    else:
        changes.create(_HOOKS, "repos:\n" + indent(entry, "  "))
    changes.advice.append("Run `pre-commit install` to switch the hook on.")


def _added(source: Source, entry: str) -> Splice | None:
    """The entry after the last of `repos`, if the file then reads as before but for that entry."""
    root = parse_data(source).root
    repos = root.get("repos") if root else None
    if not (root and repos and repos.items):
        return None
    first = source.slice(source.line_at(repos.items[0].span.start))
    last = max(node.span.end for node in repos.walk() if node.kind not in ("map", "list") or node.style == "flow")
    end = source.line_at(last - 1).end
    text = "\n" + indent(entry.rstrip(), first[: len(first) - len(first.lstrip())])
    text = text.replace("\n", source.newline)
    after = parse_data(Source(_HOOKS, source.text[:end] + text + source.text[end:])).root
    added = parse_data(Source(_HOOKS, entry)).root
    expected = {**root.plain(), "repos": repos.plain() + (added.plain() if added else [])}
    return Splice(Span(end, end), text, _HOOKS) if after and after.plain() == expected else None
