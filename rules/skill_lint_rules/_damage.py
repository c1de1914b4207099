"""Damage to a whole file, after which its frontmatter is not worth judging."""

from skill_lint.api import Document, Span, pattern
from skill_lint.syntax.document import span_at

LONGEST_STUB = 400
_STUB = pattern(r"\.{1,2}/[^\s<>*\[\]()]+|[\w./-]+\.md|\.?[\w-]+(?:/[\w.-]+)+/?")
_MARKER = pattern(r"(?m)^\ufeff?(<{7}|>{7})(?: [^\r\n]*)?(?=\r?$)")
_MISREAD_BYTE_ORDER_MARK = "ï»¿"


def stub_target(text: str) -> str | None:
    """The path that is all of the text, as in a symlink that git checked out as a file."""
    return text.strip() if len(text) < LONGEST_STUB and _STUB.fullmatch(text.strip()) else None


def conflicts(document: Document) -> list[Span]:
    """The first marker of each conflict outside code blocks. Without a label, a marker needs its partner."""
    text = document.text
    if "<<<<<<<" not in text and ">>>>>>>" not in text:
        return []
    fences = [fence.span for fence in document.fences if fence.is_closed]
    markers = [found for found in _MARKER.finditer(text) if not span_at(fences, found.start())]
    spans: list[Span] = []
    for before, marker, after in zip([None, *markers], markers, [*markers[1:], None], strict=False):
        opens = marker[1][0] == "<"
        is_paired = bool(after and after[1][0] == ">") if opens else bool(before and before[1][0] == "<")
        has_label = len(marker[0].split()) == 2
        if (opens and (is_paired or has_label)) or (not opens and not is_paired and has_label):
            spans.append(Span(marker.start(1), marker.end()))
    return spans


def is_blank(document: Document) -> bool:
    return not document.frontmatter and not document.text[document.source.start :].strip()


def hides_frontmatter(document: Document) -> bool:
    """Whether a `file` rule already explains whatever is wrong with the frontmatter."""
    text, frontmatter = document.text, document.frontmatter
    if frontmatter and frontmatter.is_closed and not frontmatter.fault and not frontmatter.leading:
        return False
    if is_blank(document) or stub_target(text) or text.startswith(_MISREAD_BYTE_ORDER_MARK):
        return True
    end = frontmatter.span.end if frontmatter and frontmatter.is_closed else len(text)
    return any(marker.start < end for marker in conflicts(document))
