"""Tell from the words around a path whether it is only an example."""

from skill_lint.api import Document, pattern

_LOOK_BACK = 300
_SENTENCE_END = pattern(
    r"[.!?;](?<!e\.g.)(?<!i\.e.)(?<!\bz.)(?<!z\. B.)(?<!z\.B.)[*_)]*\s|[。！？]"
    r"|\n[ \t>]*(?:\r?\n|[-*+#|]|\d+[.)]\s)"
)
_EXAMPLE_WORDS = pattern(
    r"\be\.g\b|\bfor (?:example|instance)\b|\bsuch as\b|\b(?:examples?|good|bad|wrong|correct|format)[*_]*:"
    r"|\b(?:something|looks?|links?|files?|paths?|names?) like\b|\b(?:might|could|would)\b|[❌✅✓✗]"
    r"|例如|比如|示例[:：]|例えば|例[:：]|예시:|예:|예를 들|например|пример:|ví dụ"
    r"|\b(?:por ejemplo|por exemplo|par exemple"
    r"|zum beispiel|z\. ?b|ad esempio|bijvoorbeeld)\b|\b(?:ejemplo|exemplo|exemple|beispiel|esempio)s?[*_]* ?:"
)
_EXAMPLE_HEADING = pattern(
    r"^\W*+(?:[\d.]+\s+)?(?:(?:good|bad|worked)\s+)?(?:example|sample)\b(?!s?\s+(?:files?|scripts?|usage))"
    r"|\b(?:output|report|response|issue|pr|file|skill) (?:format|template|structure)\b|\banti-?patterns?\b"
)
_STAND_IN = pattern(
    r"(?:^|/)(?:path/to|(?:my|your|some)[-_][\w-]+)(?:/|\.|$)|\b(?:xxx+|yyy+|YYYY|NNN+)\b"
    r"|(?:^|/)(?:foo|bar|baz|file|filename|name|x|y|script|topic|link|url|path|image|page|other-page)\d?\.\w+$"
    r"|(?:^|[/_-])(?:skill|file|script|topic|feature)[-_]name\b"
)
_STAND_IN_LABEL = pattern(r"(?i)\[(?:alt(?:[ -]text)?|(?:link |display )?text|description|title|label|caption)\]\(<?\Z")


def sentence_before(text: str, offset: int) -> str:
    """The part of the sentence, list item or table row that comes before `offset`."""
    window = text[max(offset - _LOOK_BACK, 0) : offset]
    ends = [found.end() for found in _SENTENCE_END.finditer(window)]
    return window[ends[-1] :] if ends else window


def is_stand_in(path: str) -> bool:
    """Whether a path is the kind that people make up, such as `path/to/file.md`."""
    return _STAND_IN.search(path) is not None


def has_stand_in_label(text: str, target_start: int) -> bool:
    """Whether a link shows the syntax, as `![alt](shot.png)` does."""
    return _STAND_IN_LABEL.search(text, max(target_start - 20, 0), target_start) is not None


def has_example_words(sentence: str) -> bool:
    return _EXAMPLE_WORDS.search(sentence.lower()) is not None


def is_in_example_section(document: Document, offset: int) -> bool:
    section = document.section_at(offset)
    return (
        section is not None
        and section.heading.level > 1
        and bool(_EXAMPLE_HEADING.search(section.heading.text.lower()))
    )
