r"""The file is not encoded as UTF-8.

Hosts read skills as UTF-8. They drop a UTF-16 file, and either drop a file with stray bytes or lose those
characters. Only UTF-16 and UTF-32 with a byte order mark are converted, since any other encoding would be a guess.

## Bad

```markdown skills/knots/SKILL.md escaped
---
name: knots
description: Picks a knot for a job.
---

Tie a n\x9cud.
```

```markdown skills/knots/references/hitches.md escaped
\xfe\xff\x00#\x00 \x00H\x00i\x00t\x00c\x00h\x00
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Tie a nœud.
```
"""

from skill_lint.api import ALL_ROLES, Problem, Problems, Role, Severity, Source
from skill_lint.toolkit import TaggedFile, encoding_name, hosts_for, reported_by, source_rule, utf8_fix
from skill_lint_rules.file._characters import how_many_more, others

_HELP = "Save the file as UTF-8."


@source_rule(
    "file/not-utf8",
    "error",
    roles=ALL_ROLES | {Role.MEMORY},
    files=reported_by("file/not-utf8"),
    fixable="unsafe",
    holds="shipped",
)
def check(file: TaggedFile) -> Problems:
    source = file.source
    if source.encoding != "utf-8":
        name = encoding_name(source.encoding)
        yield Problem(
            f"The file is encoded as {name}, which most hosts cannot read.",
            help=_HELP,
            fix=utf8_fix(name),
            severity=_severity(file, "wide-encoding"),
        )
    elif source.text != source.exact:
        yield _stray_bytes(source)._replace(severity=_severity(file, "stray-bytes"))


def _severity(file: TaggedFile, fault: str) -> Severity | None:
    """A warning for a memory file, and for a skill that every target loads."""
    if file.role is Role.MEMORY:
        return "warning"
    targets = hosts_for(file.settings).targets if file.role is Role.SKILL and not file.settings.strict else ()
    return "warning" if targets and all(host.on_fault(fault) != "dropped" for host in targets) else None


def _stray_bytes(source: Source) -> Problem:
    spans = source.bad_bytes()
    byte = source.encode(source.exact[spans[0].start])[0]
    return Problem(
        f"Byte 0x{byte:02X} is not UTF-8, so hosts garble the text or drop the file." + how_many_more(spans),
        spans[0],
        "Reopen the file in the encoding that it was written in, and save it as UTF-8. Or type the character again.",
        related=others(spans),
    )
