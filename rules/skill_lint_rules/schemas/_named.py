"""The schema files that the text of a harness's SKILL.md names."""

from collections.abc import Iterator

from skill_lint.api import Document, Span, pattern
from skill_lint.toolkit import paths, span_at, word_pattern
from skill_lint_rules.links._context import has_example_words, is_in_example_section, is_stand_in, sentence_before

# A whole word, so that no part of an address, a glob or a template counts.
_DATA_FILE = pattern(r"""(?<![^\s`"'(|])(?>[\w./-]{1,200}\.(?:json|ya?ml))(?![\w/*{<-]|\.\w)""")
_SCHEMA = pattern(r"(?:^|/)schemas/|.[._-]schema\.\w+$")
_MAKING = word_pattern(r"(?i)(?<![\w-])<schemas.making>(?![\w-])")


def named_schemas(document: Document) -> Iterator[Span]:
    """Less links, which have their own rules, and files that are made up or that the reader is to write."""
    links = [link.whole for link in document.links]
    for found in _DATA_FILE.finditer(document.text, document.body.start):
        written, start = found[0], found.start()
        is_own = _SCHEMA.search(written) and not written.startswith("/") and not paths.leaves_root(written)
        if is_own and not is_stand_in(written) and not span_at(links, start) and not _is_supposed(document, start):
            yield Span(*found.span())


def _is_supposed(document: Document, start: int) -> bool:
    section, sentence = document.section_at(start), sentence_before(document.text, start)
    headings = [each.text for each in (section.heading, section.parent) if each and each.level > 1] if section else []
    return (
        any(map(_MAKING.search, (sentence, *headings)))
        or has_example_words(sentence)
        or is_in_example_section(document, start)
        or span_at(document.comments, start) is not None
    )
