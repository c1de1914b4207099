"""A bundled Python script does not parse.

The agent runs it and gets a `SyntaxError`. The script is only parsed, never run. Templates, samples and test data are
left alone, and so is a line that a Python newer than the one running skill-lint may accept.

## Bad

```python skills/tides/scripts/fetch.py
def main()
    print("high water")
```

## Good

```python skills/tides/scripts/fetch.py
def main():
    print("high water")
```

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables. Use when planning a crossing.
---
Run `scripts/fetch.py`.
```
"""

import symtable
import warnings

from skill_lint.api import Problem, Problems, Repository, pattern
from skill_lint.toolkit import SCRIPT, TaggedFile, encoding_name, folders, paths, source_rule

_SLOT = pattern(r"\{\{|\{%|<%|\$\{?\w|<[A-Za-z][\w -]+>|\{[A-Za-z_]+\}|\[[A-Z_]{3,}\]")
_STRING = pattern(r"\"[^\"]*\"|'[^']*'")
_NEWER = pattern(
    r"""^\s*(?:type \w+|lazy |except\b.*,|(?:async )?(?:def|class) \w+\[)"""
    r"""|\br?tr?["']|\br?fr?["'].*\{(?:[^{}]*["'\\#]|[^}]*$)"""
)
_SHEBANG = pattern(r"#![^\n]{0,80}?\bpython3")
_LONGEST_LINE = 500


def _scripts(repository: Repository) -> dict[str, str]:
    return {
        path: noun
        for path, noun in SCRIPT.files(repository).items()
        if not folders.is_among_samples(path) and "template" not in path.lower() and _is_python(repository, path)
    }


def _is_python(repository: Repository, path: str) -> bool:
    return path.endswith(".py") or ("." not in paths.name(path) and bool(_SHEBANG.match(repository.source(path).text)))


@source_rule("bundled/python-syntax", "warning", files=_scripts)
def check(file: TaggedFile) -> Problems:
    source = file.source
    if source.encoding != "utf-8":
        message = f"The script is encoded as {encoding_name(source.encoding)}, which Python cannot read."
        yield Problem(message, source.line(1), "Save it as UTF-8.")
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            # As bytes, so that a line which declares an encoding is heeded.
            symtable.symtable(source.encode(source.exact), "script", "exec")  # type: ignore[arg-type, unused-ignore]
    except SyntaxError as error:
        line = source.line(max(error.lineno or 1, 1))
        written, reason = source.slice(line)[:_LONGEST_LINE], error.msg.partition(" (detected")[0].rstrip(".?")
        may_be_newer = _NEWER.search(written) or reason.startswith("f-string")
        if not (may_be_newer or _SLOT.search(_STRING.sub("", written))):
            message = f"The script is not valid Python, so it fails as soon as it is run: {reason}."
            yield Problem(message, line, "Correct the syntax on this line or just before it.")
    except (ValueError, RecursionError, MemoryError):
        return
