"""Tell a name that is meant as a skill from English that looks like one."""

from skill_lint.text.patterns import pattern

_ENGLISH = pattern(
    r"sub-(?:(?:skill|agent|domain|threshold|task|step|section|folder|director(?:y|ie)|command|process(?:e)?|system"
    r"|module|categor(?:y|ie)|score|total|type|topic|item|question|quer(?:y|ie)|goal|class(?:e)?|group|set|component"
    r"|routine|dimension|criteri(?:a|on)|population|contractor|account|genre|metric|factor|scale|sector|segment|region"
    r"|plot|heading|field|phase|stage|par|standard|clinical)s?(?:-(?:level|specific|based|wide))?"
    r"|(?:(?:milli|micro|nano|centi)?(?:second|met(?:er|re))|minute|hour|pixel|zero|saharan|optimal|\d)[\w-]*)"
)
_ASIDE = pattern(
    r"(?i)\b(?:sibling|clusters?|other (?:skills|harnesses)|future|planned|formerly|renamed|replace[sd]|removed"
    r"|deprecated|(?:has|have|is|needs?) no|to add|such as|for example)\b|\be\.g\."
)
_SENTENCE_END = pattern(r"[\r\n]|(?<!e\.g)\. ")
_ORDER = pattern(r"(?i)\b(?:(?P<invoke>invoke)|call|run|use|dispatch)s?(?: the)?(?: sub-skill:?)?[ *`]{1,5}\Z")
_REACH = 200


def is_english(name: str) -> bool:
    """Such as `sub-skill` and `sub-10-minute`."""
    return _ENGLISH.fullmatch(name) is not None


def is_aside(text: str, start: int) -> bool:
    """Whether the sentence is about a skill of another harness, or of the past or the future, and runs none."""
    before = _SENTENCE_END.split(text[max(start - _REACH, 0) : start])[-1]
    return not _ORDER.search(before) and _ASIDE.search(before) is not None


def is_invoked(text: str, start: int) -> bool:
    """People also run and call things that are no skills, but they invoke only skills."""
    order = _ORDER.search(text, max(start - 32, 0), start)
    return bool(order and order["invoke"])
