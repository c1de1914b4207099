"""Read MCP and language servers. Only Claude Code's are judged, since other hosts work out a missing `type`."""

from collections.abc import Iterator

from skill_lint.model.components.faults import Flaw, schema_problems, with_outcome
from skill_lint.model.components.host_facts import CLAUDE_CODE
from skill_lint.model.components.places import LSP, MCP, Reading
from skill_lint.syntax import splices
from skill_lint.syntax.conformance import described
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Edit, Problem, unsafe_fix
from skill_lint.text.source import Source
from skill_lint.text.wording import quoted

_EDITOR_KEY = "servers"  # as VS Code has it


class ServerTable:
    """One declaration. `servers` holds each one's name and value."""

    def __init__(self, source: Source, node: Node, reading: Reading) -> None:
        self.flaws: list[Flaw] = []
        self.servers: list[tuple[Node, Node]] = []
        if reading.host != CLAUDE_CODE:
            table = node.get(MCP) or node.get(_EDITOR_KEY) or (None if reading.form == "settings" else node)
            self.servers = [(name, value) for name, value in (table.pairs if table else ()) if value.kind == "map"]
            return
        table = (node.get(MCP) if reading.holds == MCP and reading.form == "file" else None) or node
        if problem := _misplaced(node, table, reading):
            self.flaws.append(Flaw(with_outcome(problem, "Claude Code loads none of these servers"), "fatal"))
            return
        # A file's comments and `$schema` are dropped like any other bad server, and nobody misses them.
        pairs = [pair for pair in table.pairs if reading.form == "inline" or pair[0].raw[:1].isalnum() or pair[1].pairs]
        problems = [list(_problems(source, name, value, reading.holds)) for name, value in pairs]
        self.servers = [(name, value) for name, value in pairs if value.kind == "map"]
        outcome = "refuses the whole plugin" if reading.form == "inline" else "drops it"
        is_fatal = reading.form == "inline" or (reading.owner == "plugin" and all(problems))
        for problem in (problem for own in problems for problem in own):
            self.flaws.append(Flaw(with_outcome(problem, f"Claude Code {outcome}"), "fatal" if is_fatal else "entry"))


def _misplaced(root: Node, table: Node, reading: Reading) -> Problem | None:
    if table.kind != "map":
        return Problem(f"The servers are given as {described(table)}", table.short_span, "Give an object, by name.")
    for name in (_EDITOR_KEY, MCP, LSP):
        key, inner = table.key(name), table.get(name)
        if key and inner and inner.pairs and all(value.kind == "map" for _, value in inner.pairs):
            is_renamed = name == _EDITOR_KEY and table is root and reading[:2] == (MCP, "file")
            advice = f"Rename it to `{MCP}`." if is_renamed else "Move the servers up one level."
            return Problem(f"The servers are nested in `{name}`", key.span, advice)
    if reading.owner == "project" and table is root and root.pairs:
        return Problem(f"A project's file lacks `{MCP}`", root.short_span, f"Put the servers in `{MCP}`.")
    return None


def _problems(source: Source, name: Node, server: Node, holds: str) -> Iterator[Problem]:
    subject = f"The server {quoted(name.raw)}"
    if holds == MCP and (url := server.key("url")) and not server.get("type") and not server.get("command"):
        kind = "sse" if (server.text("url") or "").rstrip("/").endswith("/sse") else "http"
        splice = splices.addition(source, server, kind, "type")
        yield Problem(
            f"{subject} has a `url` and no `type`",
            url.span,
            f'Add `"type": "{kind}"`.',
            fix=unsafe_fix(f"Add the type `{kind}`", Edit(splice.span, splice.text)) if splice else None,
        )
        return
    for problem in schema_problems(server, "claude-mcp-server" if holds == MCP else "claude-lsp-server", subject):
        is_named = problem.message.startswith(subject)
        yield problem if is_named else problem._replace(message=f"In the server {quoted(name.raw)}, {problem.message}")
