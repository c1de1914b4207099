"""A skill of a harness lists a tool that neither a host nor the repository declares.

The step cannot call it. A tool is known if a host has it, if it is an MCP tool, if `config/tools.yaml`,
`assets/tool_definitions.json` or `tools/schemas/` declares it, or if the harness's code names it. A harness
that keeps its tools in code alone may also name them in its Markdown. Abilities in plain words are left
alone, and the `tools` option adds further names.

## Setup

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
```

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
---
```

## Bad

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, tools: [WebSerch]}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, tools: [WebSearch]}
```
"""

from collections.abc import Iterator

from skill_lint.api import Harness, Located, Option, Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import NearNames, hosts_for, paths
from skill_lint_rules.registry._code import words_in

TOOLS = Option[tuple[str, ...]]("tools", (), "Further tools that exist wherever the skills run.")
_TOOL = pattern(r"(?!mcp__)([A-Za-z][\w-]*)(?:\(.*\))?")
_CODE = (".py", ".js", ".mjs", ".ts", ".sh")


@repository_rule("registry/unknown-tool", "warning", options=(TOOLS,))
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        used = list(_used(harness))
        declared = repository.graph.tools(harness.folder)
        if not used or not declared.is_complete:
            continue
        known = {*hosts_for(repository.settings).tools, *declared.by_name, *repository.settings.option(TOOLS)}
        folded = set(map(_folded, known))
        unknown = [(name, place) for name, place in used if _folded(name) not in folded and not harness.member(name)]
        named = _named_elsewhere(repository, harness, has_catalogue=bool(declared.files)) if unknown else set()
        near = NearNames(known)
        for name, place in unknown:
            if name not in named:
                match = near.nearest(name)
                yield Problem(
                    f"Neither a host nor this repository declares the tool {quoted(name)}, so it cannot be called.",
                    place.span,
                    f"Did you mean {quoted(match)}?" if match else "Declare the tool, or remove it from the list.",
                    place.path,
                )


def _folded(name: str) -> str:
    """Registries write `WebSearch` as `web_search` too."""
    return name.lower().replace("_", "").replace("-", "")


def _used(harness: Harness) -> Iterator[tuple[str, Located]]:
    fields = {member.fields.get(key) for member in harness.members for key in ("tools", "tools_required")}
    for field in filter(None, fields):
        for item in field.each():
            name = item.node.get("name") or item.node
            if tool := _TOOL.fullmatch(name.string or ""):
                yield tool[1], Located(item.path, name)


def _named_elsewhere(repository: Repository, harness: Harness, *, has_catalogue: bool) -> set[str]:
    files = list(repository.listing.files_below(harness.folder))
    code = [path for path in files if path.endswith(_CODE)]
    if code and not has_catalogue:
        users = {member.fields["tools"].path for member in harness.members if "tools" in member.fields}
        code += [path for path in files if path.endswith(".md") and path not in users]
    return words_in(repository, code) | set(map(paths.stem, code))
