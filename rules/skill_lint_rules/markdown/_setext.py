"""Tell a paragraph with a rule under it from a heading that is underlined on purpose."""

from functools import lru_cache

from skill_lint.api import Document, Heading, Span, pattern

_RULE_ABOVE = pattern(r"(?:\A|\n)[ \t>]*+(?:-{3,}+|={3,}+)[ \t\r]*+\n[ \t>]*+\Z")
_LABELLED = pattern(r"\*\*[^*]++\*\*:? ++\S|\||!?\[[^\]]*+\]\(")
_LONGEST_TITLE = 80


def underline(document: Document, heading: Heading) -> Span:
    """The last line of a setext heading, with the prefix of its containers."""
    return document.source.line_at(heading.span.end - 1)


def is_banner(document: Document, heading: Heading) -> bool:
    """Text between two rules, or the top rule of such a banner with a stray sign above it."""
    start = heading.span.start
    body = document.text[max(document.body.start, start - 200) : start]
    return heading.is_setext and (_RULE_ABOVE.search(body) is not None or not any(map(str.isalnum, heading.text)))


def is_accidental(document: Document, heading: Heading) -> bool:
    """Whether the text reads as a paragraph, and the dashes were not drawn to fit it."""
    if not heading.is_setext or heading.level != 2 or is_banner(document, heading):
        return False
    rule = underline(document, heading)
    written = document.text[heading.span.start : rule.start].strip()
    dashes = document.source.slice(rule).count("-")
    if dashes < 3 or (dashes > 5 and abs(dashes - len(written)) <= 3):
        return False
    return (
        "\n" in written
        or len(heading.text) > _LONGEST_TITLE
        or (heading.text.rstrip("\"')”").endswith((".", "。", "!", ";", ",")) and not heading.text.endswith("..."))
        or _LABELLED.match(written) is not None
        or (dashes == 3 and _is_no_title(document, written))
    )


def _is_no_title(document: Document, written: str) -> bool:
    """In a file that writes its sections with `##`, less is needed to tell."""
    length = len(written.split())
    is_sentence = length > 3 or written.rstrip("*").endswith((":", "?")) or written.startswith("**")
    return length > 8 or (is_sentence and _has_hash_sections(document))


@lru_cache(maxsize=1)
def _has_hash_sections(document: Document) -> bool:
    return any(heading.level == 2 and not heading.is_setext for heading in document.headings)
