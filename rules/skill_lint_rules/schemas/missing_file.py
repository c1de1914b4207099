"""A schema or an example is named and does not exist.

Whatever loads the skill fails, or runs without validation. A skill's or a tool's schema is a path from the
skill or harness, or a stem such as `tides` for `assets/schemas/tides.schema.json`.

It is a warning where the text of a harness's `SKILL.md` names a schema file, and no file of that name is in the
repository. Examples and instructions for adding a schema are left alone.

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
from skill_lint.toolkit import find_examples, paths
from skill_lint_rules.links._mentions import MENTIONS
from skill_lint_rules.registry._code import words_in
from skill_lint_rules.schemas._named import named_schemas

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
    for folder in repository.layout.harnesses:
        if repository.role(path := paths.join(folder, "SKILL.md")):
            yield from _not_shipped(repository, path)


def _not_shipped(repository: Repository, path: str) -> Problems:
    document = repository.document(path)
    # `links/missing-bundled-file` reports these.
    mentions = repository.fact(MENTIONS, path) if repository.role(path) in MENTIONS.roles else ()
    seen = {paths.name(mention.written) for mention in mentions}
    for span in named_schemas(document):
        written = document.source.slice(span)
        name = paths.name(written)
        is_there = repository.listing.named(name) or repository.target(path, written).status != "missing"
        if name not in seen and not is_there:
            seen.add(name)
            yield Problem(
                f"The harness does not ship the schema {quoted(written)}, so nothing can be validated with it.",
                span,
                did_you_mean(name, map(paths.name, repository.schemas.files), 0.85)
                or "Add the schema, or correct or remove the mention.",
                path,
                severity="warning",
            )


def _is_class(repository: Repository, written: Located) -> bool:
    """Whether the schema is a class of the repository's own code, such as `models.TideInput`."""
    name = _CLASS.fullmatch(written.node.raw)
    return name is not None and name[1] in repository.derived(_words_of_code)


def _words_of_code(repository: Repository) -> set[str]:
    return words_in(repository, repository.listing.ending(".py", ".ts"))
