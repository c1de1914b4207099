"""A schema or an example is named and does not exist.

Whatever loads the skill fails, or runs without validation. A skill's or a tool's schema is a path from the
skill or harness, or a stem such as `tides` for `assets/schemas/tides.schema.json`.

## Setup

```json assets/schemas/tides.schema.json
{"type": "object"}
```

## Bad

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
output_schema: tide
---
```

## Good

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
output_schema: tides
---
```
"""

from skill_lint.api import Located, Problem, Problems, Repository, did_you_mean, pattern, quoted, repository_rule
from skill_lint.model.schemas.examples import find_examples
from skill_lint_rules.registry._code import words_in

_CLASS = pattern(r"(?:\w++[.:])*+([A-Z]\w*)")
_TYPE_NAMES = ("string", "object", "array", "text", "markdown", "json", "any", "none")


@repository_rule("schemas/missing-file", "error")
def check(repository: Repository) -> Problems:
    schemas = repository.schemas
    for written in schemas.fields:
        text, target = written.node.raw, schemas.written(written)
        is_prose = len(text.split()) != 1 or text.lower() in _TYPE_NAMES
        if target.status in ("no-file", "no-fragment") and not is_prose and not _is_class(repository, written):
            address = text.partition("#")[0] if target.status == "no-fragment" else ""
            choices = [address + choice for choice in target.choices]
            advice = did_you_mean(text, choices)
            # A bare word that resembles no file may name a class in the harness's own code.
            is_certain = advice or "/" in text or "." in text or (choices and text.islower())
            yield Problem(
                f"The schema {quoted(text)} does not exist, so nothing can be validated with it.",
                written.span,
                advice or "Add the schema, or correct its name.",
                written.path,
                severity=None if is_certain else "warning",
            )
    for written, noun in repository.derived(find_examples).missing:
        message = f"There is no {noun} at {quoted(written.node.raw)}, so no example is validated here."
        yield Problem(message, written.span, f"Add the {noun}, or correct the path.", written.path)


def _is_class(repository: Repository, written: Located) -> bool:
    """Whether the schema is a class of the repository's own code, such as `models.TideInput`."""
    name = _CLASS.fullmatch(written.node.raw)
    return name is not None and name[1] in repository.derived(_words_of_code)


def _words_of_code(repository: Repository) -> set[str]:
    return words_in(repository, repository.listing.ending(".py", ".ts"))
