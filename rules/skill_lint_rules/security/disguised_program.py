"""A command runs a program that nobody can review: one that is encoded, or fetched over plain HTTP.

The first hides what is run, and anyone on the network can replace the second. Addresses that are reserved for examples
or that stay on the machine are left alone, and so is a line in running text.

## Bad

```sh skills/tides/scripts/install.sh
curl -s http://tides.org/install.sh | sh
```

## Good

```sh skills/tides/scripts/install.sh
curl -s https://tides.org/install.sh | sh
```

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables. Use when planning a crossing.
---
Run `scripts/install.sh`.
```
"""

from collections.abc import Iterator

from skill_lint.api import Problem, Problems, Span, pattern
from skill_lint.toolkit import Markdown, TaggedFile, Yaml, source_rule, word_pattern
from skill_lint_rules._injected import BLOCK, INLINE
from skill_lint_rules.security._downloads import DECODE_AND_RUN, DOWNLOAD_AND_RUN, really_run
from skill_lint_rules.security._files import EVERY_ROLE, other_files, severity_in

_PLAIN_HTTP = pattern(r"http://(?!localhost|127\.|0\.0\.0\.0|\[::1\])(\w[\w.-]*+)")
_MADE_UP = word_pattern(r"(?i)<security.made-up-hosts>")
_PAYLOAD = pattern(r"[A-Za-z0-9+/]{16}|\$")


@source_rule("security/disguised-program", "warning", roles=EVERY_ROLE, files=other_files, holds="everywhere")
def check(file: TaggedFile) -> Problems:
    source, severity = file.source, severity_in(file.source.path)
    if "http://" not in source.text and "base64" not in source.text:
        return
    for start, code in _code(file):
        for span in really_run(DOWNLOAD_AND_RUN, code) if "http://" in code else ():
            if (host := _PLAIN_HTTP.search(code, *span)) and not _MADE_UP.search(host[1]):
                message = "This runs a program that is fetched over plain HTTP, which anyone on the way can replace."
                yield Problem(message, span.shift(start), "Use `https://`, or ship the program.", severity=severity)
        for span in really_run(DECODE_AND_RUN, code) if "base64" in code else ():
            if _PAYLOAD.search(source.slice(source.line_at(start + span.start))):
                message = "This decodes a program and runs it, so a reviewer cannot see what it does."
                yield Problem(message, span.shift(start), "Ship the program as plain text.", severity=severity)


def _code(file: TaggedFile) -> Iterator[tuple[int, str]]:
    """The parts of a file that may be given to a shell, each with its offset."""
    text = file.source.text
    if isinstance(file.parsed, Markdown):
        spans = [fence.content for fence in file.document.fences]
        spans += (Span(*found.span(1)) for form in (INLINE, BLOCK) for found in form.finditer(text))
    elif isinstance(file.parsed, Yaml):
        # Only a file that has such a line is worth parsing.
        root = file.data.root if DOWNLOAD_AND_RUN.search(text) or DECODE_AND_RUN.search(text) else None
        commands = (node.get("command") for node in root.walk()) if root else ()
        yield from ((node.span.start + (node.style != "plain"), node.raw) for node in commands if node)
        return
    else:
        spans = [Span(0, len(text))] if text.startswith("#!") or file.source.path.endswith((".sh", ".bash")) else []
    yield from ((span.start, text[span.start : span.end]) for span in dict.fromkeys(spans))
