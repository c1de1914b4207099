"""A link names a heading that its file does not have.

Anchors are worked out as GitHub does it, and `id` and `name` attributes count too. An anchor that differs in
case alone is info, and so is one in a changelog's entry, or in a reference that links to a website's routes.
The fix is safe where exactly one heading has the same letters and digits, and unsafe where one differs in its number
alone, or is what a table of contents calls it.
Where the heading is written but does not render, as behind a broken code fence, the message says so.

## Setup

```markdown skills/knots/references/hitches.md
# Hitches

## Clove hitch
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the clove hitch](references/hitches.md#clove_hitch).
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the clove hitch](references/hitches.md#clove-hitch).
```
"""

from functools import cached_property

from skill_lint.api import (
    Document,
    Edit,
    Problem,
    Problems,
    Related,
    Repository,
    Role,
    Span,
    did_you_mean,
    pattern,
    quoted,
    safe_fix,
    unsafe_fix,
)
from skill_lint.toolkit import folder_rule, normalize, paths, span_at
from skill_lint_rules._fences import is_garbled
from skill_lint_rules.links._context import is_in_history
from skill_lint_rules.links._dead import dead_links, is_of_a_site
from skill_lint_rules.links._links import ANCHORS, LINKS, Followed, followed_links

# Line numbers, GitHub's own fragments, routes of web applications, and template slots.
_NOT_A_HEADING = pattern(
    r"(?i)^(?:top|readme|anchor|(?:section|heading|anchor)-name|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|gh-\w+-mode-only|\d+)$|^[/!:]|[{<$]"
)
# People cannot see the variation selector that follows many emoji.
_VARIATION_SELECTOR = "\ufe0f"
_NUMBER = pattern(r"^-?\d{1,4}[a-z]?(?:-|\. )")
_LISTED = pattern(r"\n *+(?:[-*+]|\d++\.) \[([^\]\n]++)\]\(\Z")
_HEADING_LINE = pattern(r"(?m)^[ \t]*+#{1,6}+([^\r\n]{1,200})")
_MOST_CANDIDATES = 200


class _Anchors:
    def __init__(self, repository: Repository, path: str) -> None:
        self._repository, self._path, joined = repository, path, repository.fact(ANCHORS, path)
        self.all = joined.split("\n")
        self.exact = set(joined.replace(_VARIATION_SELECTOR, "").split("\n"))
        self._by_letters: dict[str, list[str]] = {}

    @cached_property
    def written(self) -> dict[str, Span]:
        """By their letters, the lines that look like headings and give no anchor."""
        text = self._repository.source(self._path).text
        lines = {_letters(line[1]): Span(*line.span()) for line in _HEADING_LINE.finditer(text)}
        return {letters: span for letters, span in lines.items() if letters and not self.alike(letters)}

    def alike(self, fragment: str) -> list[str]:
        if not self._by_letters:
            for anchor in self.all:
                self._by_letters.setdefault(_letters(anchor), []).append(anchor)
        return self._by_letters.get(_letters(fragment), []) if _letters(fragment) else []

    def renumbered(self, *names: str) -> str | None:
        """The one heading that has one of the titles, under any number or none."""
        titles = {title for name in names if len(title := _letters(_NUMBER.sub("", name))) > 3}
        same = [anchor for anchor in self.all[:_MOST_CANDIDATES] if _letters(_NUMBER.sub("", anchor)) in titles]
        return same[0] if len(same) == 1 and " " not in same[0] else None


@folder_rule("links/dead-anchor", "warning", facts=(LINKS, ANCHORS), fixable="both")
def check(repository: Repository) -> Problems:
    known: dict[str, _Anchors] = {}
    for followed in repository.derived_here(followed_links):
        target = followed.target
        if not target.fragment or target.status != "file" or not target.path.lower().endswith(".md"):
            continue
        if target.path not in known:
            known[target.path] = _Anchors(repository, target.path)
        fragment = target.fragment.removeprefix("user-content-").replace(_VARIATION_SELECTOR, "")
        if fragment in known[target.path].exact or _NOT_A_HEADING.search(fragment):
            continue
        pair = (repository.source(followed.path), repository.source(target.path))
        # A letter that is not UTF-8 may well be the one that the other side has.
        is_undecoded = not fragment.isascii() and any(each.bad_bytes() for each in pair)
        if not pair[1].fault and not is_undecoded:
            problem = _problem(repository, followed, fragment, known[target.path])
            is_old = is_in_history(repository.source(followed.path).text, followed.link.span.start)
            is_advice = is_old or followed.path in repository.derived_here(_pages_of_a_site)
            yield problem._replace(severity="info") if is_advice else problem


def _pages_of_a_site(repository: Repository) -> set[str]:
    """References that link to a website's routes, and so have that site's anchors."""
    pages = {dead.followed.path for dead in repository.derived_here(dead_links) if is_of_a_site(repository, dead)}
    return {path for path in pages if repository.role(path) is Role.REFERENCE}


def _problem(repository: Repository, followed: Followed, fragment: str, anchors: _Anchors) -> Problem:
    path, link, target, _ = followed
    label = _label(repository.source(path).text, followed)
    span = Span(link.span.start + max(link.written.find("#"), 0), link.span.end)
    where = "this file" if target.path == path else quoted(paths.name(target.path))
    alike, fix = anchors.alike(fragment), None
    hidden = None if alike else anchors.written.get(_letters(fragment))
    if hidden:
        # A heading that renders loses its tags, such as the `<T>` of `Result<T>`.
        alike = [each.anchor for each in repository.document(target.path).headings if hidden.covers(each.span.start)]
    if hidden and not alike:
        fault, remedy = _why_hidden(repository.document(target.path), hidden)
        message = f"The heading for {quoted('#' + fragment)} in {where} {fault}, so it has no anchor."
        return Problem(message, span, remedy, path, (Related("It is written here.", hidden, target.path),))
    if len(alike) == 1 and "#" in link.written and " " not in alike[0]:
        fix = safe_fix(f"Link to {quoted('#' + alike[0])}", Edit(span, "#" + alike[0]))
    elif not alike and "#" in link.written and (renumbered := anchors.renumbered(fragment, label)):
        alike = [renumbered]
        fix = unsafe_fix(f"Link to {quoted('#' + renumbered)}", Edit(span, "#" + renumbered))
    if fragment.lower() in anchors.exact:
        message = f"The anchor {quoted('#' + fragment)} is lower-case in {where}, and some viewers will not find it."
        return Problem(message, span, f"Write {quoted('#' + fragment.lower())}.", path, fix=fix, severity="info")
    candidates = (alike or anchors.all)[:_MOST_CANDIDATES]
    advice = did_you_mean(f"#{fragment}", (f"#{anchor}" for anchor in candidates), 0 if alike else 0.8)
    message = f"No heading in {where} has the anchor {quoted('#' + fragment)}, so the link misses its section."
    return Problem(message, span, advice or "Link to a heading that exists, or drop the anchor.", path, fix=fix)


def _why_hidden(document: Document, line: Span) -> tuple[str, str]:
    if is_garbled(document, line.start):
        return "is swallowed by a broken code fence", "Mend the fence above the heading. The link is right."
    if span_at(document.verbatim, line.start + document.source.slice(line).index("#")):
        return "is inside code or a comment", "Remove the link, or move the heading out."
    if span_at(document.html, line.start):
        return "is part of the HTML above it", "Put a blank line above the heading."
    return "is plain text", "Start its line with the `#` marks and a space."


def _label(text: str, followed: Followed) -> str:
    """In a table of contents, a link's text is the title that it means."""
    start = followed.link.span.start
    found = followed.target.path == followed.path and _LISTED.search(text, max(start - 200, 0), start)
    return found[1] if found else ""


def _letters(anchor: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", anchor.lower())))
