"""A skill or a command runs a program as it loads, and its `allowed-tools` does not permit that.

Claude Code does not ask: it cancels the invocation, unless the user's own settings permit the command. A grant without
`*` permits no further arguments. Only scripts and programs that are never permitted by default are checked. An
argument that is a nested `$(command)` passes no grant but `Bash` as a whole. In a project's own `.claude` folder the
settings may hold the grant, so a file there counts only if it grants other commands.

## Bad

```markdown .claude/commands/tides.md
---
description: Reads the tide table.
allowed-tools: Bash(python3 tides.py)
---

Today: !`python3 tides.py --today`
```

## Good

```markdown .claude/commands/tides.md
---
description: Reads the tide table.
allowed-tools: Bash(python3 tides.py *)
---

Today: !`python3 tides.py --today`
```
"""

from fnmatch import fnmatchcase

from skill_lint.api import MarkdownFile, Problem, Problems, Related, Role, Span, file_rule, pattern, quoted
from skill_lint.toolkit import SHELLS, parse_shell
from skill_lint_rules.hosts._loading import commands_run_at_load
from skill_lint_rules.hosts._tools import tool_entries

_NEVER_BY_DEFAULT = (*SHELLS, "python", "python3", "node", "bun", "deno", "npx", "uv", "uvx", "curl", "wget")
# Claude Code 2.1.358 can check one that is assigned, or is only a part of a quoted text.
_NESTED = pattern(r"""(?<=\s)(\$\((?!\()|"\$\([^()]*+\)")|"[^"]*+"|'[^']*+'""")


@file_rule("hosts/ungranted-command", "warning", roles=(Role.SKILL, Role.COMMAND))
def check(file: MarkdownFile) -> Problems:
    document, commands = file.document, commands_run_at_load(file)
    if not commands:
        return
    grants = [entry for entry in tool_entries(file) if entry.allows and entry.name in ("Bash", "*")]
    if any(grant.specifier in (None, "", "*") for grant in grants) or (
        not grants and "/.claude/" in f"/{document.path}"
    ):
        return
    for found in commands:
        if nested := next((each for each in _NESTED.finditer(found[1]) if each[1]), None):
            yield Problem(
                f"Claude Code cannot check a nested command against `allowed-tools`, so it cancels the {file.role}.",
                Span(*nested.span()).shift(found.start(1)),
                "Move the line to a bundled script and permit that, or permit `Bash` as a whole.",
            )
            return
        for words in parse_shell(found[1]).commands:
            program, line = words[0].text, " ".join(word.text for word in words)
            is_checked = ("/" in program or program in _NEVER_BY_DEFAULT) and not line.endswith(("--version", " -v"))
            if is_checked and not any(_permits(grant.specifier or "", line) for grant in grants):
                span = Span(words[0].span.start, words[-1].span.end).shift(found.start(1))
                yield Problem(
                    f"`allowed-tools` does not permit {quoted(document.source.slice(span))}, "
                    f"so Claude Code cancels the {file.role} unless the user's settings do.",
                    span,
                    f"Add {quoted(f'Bash({program} *)', 160)} to `allowed-tools`, or a narrower grant.",
                    related=tuple(Related("What it grants.", grant.span) for grant in grants[:1]),
                )
                return


def _permits(specifier: str, line: str) -> bool:
    """Quotes and a variable's braces are left out on both sides, which errs towards permitting."""
    specifier, line = (text.translate(dict.fromkeys(map(ord, "\"'{}[]\\"))) for text in (specifier, line))
    return fnmatchcase(line, specifier[:-2] + "*" if specifier.endswith((":*", " *")) else specifier)
