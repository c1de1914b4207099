"""An external link uses `http://`.

Whoever is on the network can change what the agent reads. Local addresses, and identifiers such as XML
namespaces and `http://json-schema.org/`, are fine. The fix is unsafe, because the site may not serve HTTPS.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

See [the knot index](http://knots.example.info/index).
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

See [the knot index](https://knots.example.info/index).
```
"""

from skill_lint.api import (
    ALL_ROLES,
    Edit,
    MarkdownFile,
    Problem,
    Problems,
    Role,
    Span,
    file_rule,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import span_at

_ADDRESS = pattern(r"http://(?P<host>[a-zA-Z0-9.-]{1,253})(?P<port>:\d)?[^\s<>()\[\]\"'`|]{0,2000}")
_PUBLIC_HOST = pattern(r".+\.[a-z]{2,}")
_EXEMPT_HOST = pattern(
    r"(?:^|\.)(?:localhost|local|internal|lan|test|invalid|example|svc|example\.(?:com|org|net)|json-schema\.org"
    r"|w3\.org|purl\.org|xmlns\.com|schema\.org|sitemaps\.org|openid\.net)$|^(?:schemas?|ns|xml)\."
)


@file_rule("links/plain-http", "info", strict="warning", roles=ALL_ROLES - {Role.DOCUMENTATION}, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    for found in _ADDRESS.finditer(document.text, document.body.start):
        host, start = found["host"].lower().rstrip("."), found.start()
        if found["port"] or not _PUBLIC_HOST.fullmatch(host) or _EXEMPT_HOST.search(host):
            continue
        before = document.text[max(start - 24, 0) : start]
        # An archive's address, or a query, can hold another address that must stay as it is.
        is_identifier = "xmlns" in before or before.endswith(("/", "="))
        if not is_identifier and not span_at(document.verbatim, start):
            address = found[0].rstrip(".,;:")
            yield Problem(
                f"{quoted(address)} is not encrypted, so what the agent reads there can be tampered with.",
                Span(start, start + len(address)),
                "Use `https://` if the site serves it.",
                fix=unsafe_fix("Use https", Edit(Span(start + 4, start + 4), "s")),
            )
