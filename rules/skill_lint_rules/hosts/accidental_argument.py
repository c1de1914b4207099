r"""Claude Code would put an argument in place of a `$1` or `$5` that means something else.

`$` and a digit is a placeholder, so "costs $5" changes as soon as the skill is called with enough words. A skill
that declares or uses arguments, and any command, is reported only for what reads as a price. That is a warning where
Claude Code is a target, or where the file lies in its folders and takes arguments, and otherwise info.

In code, such a file is reported where the number is the code's own: an awk field, a function's argument, an SQL
parameter, a captured group. It is a warning in a code block or an injected command, if the file can be given that
many arguments. Inline code and samples of output are info. Claude Code 2.1.358 spares `$1.50` and awk's `{print $1}`.
The first is info, and so is the second unless `argument-hint` asks for that many arguments.
The fix is unsafe because other hosts show the model the backslash.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

A coil costs $5.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

A coil costs \$5.
```
"""

from skill_lint.api import Document, Edit, MarkdownFile, Problem, Problems, Role, Span, file_rule, pattern, unsafe_fix
from skill_lint.toolkit import span_at, word_pattern
from skill_lint_rules.hosts._report import is_for_claude_code, may_be_for_claude_code

_PLACEHOLDER = pattern(r"\$[0-9](?![0-9])")
_PRICE = word_pattern(r"\$[0-9](?:[.,][0-9]|[kKMB]\b|[-–]\$?[0-9]|/<prices.units>\b| <prices.after>\b)")
_BEFORE_PRICE = word_pattern(r"(?i)\b<prices.before>\W{1,3}\Z")
_DECIMAL = pattern(r"\$[0-9][.,][0-9]")
_PRINTED = pattern(r"\{ ?print [^}]*\Z")
_SLOT = pattern(r"(?<!\S)[\"']?[\[<](?!-)")
_ONLY_FLAGS = pattern(r"(?:[\s\"'\[\]|]|--?[\w-]++)*+")
_OUTPUT = ("diff", "text", "txt", "markdown", "md", "console", "output")
_LOOK_BACK = 16
_CODE_LOOK_BACK = 400
_IN_AWK = pattern(r"\bawk\b(?:[^'\n|]|'[^'\n]{0,4}')*'[^']*+\Z")
_IN_FUNCTION = pattern(r"\w\(\) ?\{(?:[^}]|(?<=[^\s;])\})*+\Z")
_IN_QUERY = pattern(r"(?:\.replace(?:All)?\(/|\b(?:WHERE|VALUES|SET) )[^\n]*[^'\"\n]\Z|\.replace(?:All)?\(/[^\n]*+\Z")
# What comes before a number that is the code's own, and how to write it safely.
_IN_CODE = (
    (_IN_AWK, "Write `$(N)`, which means the same to awk."),
    (_IN_FUNCTION, "Write `${N}`, which means the same to the shell."),
    (_IN_QUERY, "Write `\\$N`, or move the code to a bundled file."),
)


@file_rule("hosts/accidental-argument", "warning", roles=(Role.SKILL, Role.COMMAND), fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    document, text = file.document, file.document.text
    found = list(_PLACEHOLDER.finditer(text, document.body.start))
    if not found or not may_be_for_claude_code(file):
        return
    root = document.frontmatter.root if document.frontmatter else None
    declares = root is not None and bool(root.get("argument-hint") or root.get("arguments"))
    # A command that never mentions arguments is seldom given any.
    is_given = declares or "$ARGUMENTS" in text
    takes_arguments = file.role is Role.COMMAND or is_given
    is_sure = is_for_claude_code(document.path, file.role, file.settings)
    is_sure = is_sure and (takes_arguments or bool(file.settings.targets))
    hint = root.get("argument-hint") if root else None
    hinted = document.source.slice(hint.span) if hint else ""
    most = hinted.count("--") if hint and _ONLY_FLAGS.fullmatch(hinted) else 10 if is_given else 0
    told: set[Span] = set()
    for match in found:
        start, index = match.start(), int(match[0][1])
        before = text[max(start - _LOOK_BACK, 0) : start]
        if before.endswith("\\") and not before.endswith("\\\\"):
            continue
        if code := span_at(document.verbatim, start):
            advice = _advice_in_code(text[max(code.start, start - _CODE_LOOK_BACK) : start]) if takes_arguments else ""
            if advice and code not in told:
                told.add(code)
                message = f"Claude Code may put an argument in place of this `{match[0]}`, even inside code."
                is_spared = _PRINTED.search(before) is not None and index >= len(_SLOT.findall(hinted))
                is_harmful = index < most and not is_spared and _is_run(document, code)
                advice = advice.replace("N", str(index))
                yield Problem(message, Span(*match.span()), advice, severity=None if is_harmful else "info")
            continue
        if takes_arguments and not _PRICE.match(text, start) and not _BEFORE_PRICE.search(before):
            continue
        yield Problem(
            f"Claude Code replaces `{match[0]}` with an argument if the {file.role} is given enough of them.",
            Span(*match.span()),
            f"Write `\\{match[0]}`, or declare `argument-hint` if it is meant as a placeholder.",
            fix=None if before.endswith("\\") else unsafe_fix("Escape the dollar sign", Edit(Span(start, start), "\\")),
            severity=None if is_sure and not _DECIMAL.match(text, start) else "info",
        )


def _is_run(document: Document, code: Span) -> bool:
    fence = next((each for each in document.fences if each.span.start <= code.start < each.span.end), None)
    if fence is None:
        return document.text.endswith("!", 0, code.start)
    return fence.language not in _OUTPUT if fence.language else "awk" in document.source.slice(code)


def _advice_in_code(before: str) -> str:
    return next((advice for form, advice in _IN_CODE if form.search(before)), "")
