"""Tell what an author wrote from what a template left behind."""

from skill_lint.gates.words import is_phrase, words
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_list

VARIABLE = pattern(r"\{\{ ?[\w.]{1,60} ?\}\}")
_NO_CONTENT = pattern(
    r"(?m)<!--(?:(?!<!--|-->)[\s\S])*+-->"  # a comment
    r"|^[ >]{0,8}#{1,6} .*"  # a subheading
    r"|^.*\n(?=[ >|:]{0,8}-[ |:-]*\r?$)(?=.*\|).*"  # the head of a table
    r"|^[ >]{0,8}(?:[-*+] )?\*\*[^*\n]{1,60}(?::\*\*|\*\*:)"  # a label
    r"|^[ >]{0,8}\d{1,3}[.)]|^ {0,3}(?:```|~~~).*"
)
_BLANK = pattern(r"\[[^\[\]]*\](?!\()|\{\{?[^{}\"]*\}\}?|<[^<>@:]*>")
_FILLED_BLANK = pattern(r"[✓✔✗✘✅❌☑]|UNAVAILABLE|(?i:\bpass|\bfail|đạt)")


def is_filled(body: str, template: str = "") -> bool:
    """Whether a section holds more than structure, blanks such as `[2-3 sentences]`, and TODO."""

    def unless_blank(blank: str) -> str:
        return blank if _FILLED_BLANK.search(blank) and blank not in template else ""

    text = _BLANK.sub(lambda blank: unless_blank(blank[0]), _NO_CONTENT.sub("", body))
    return any(words(line) and not is_phrase(line, word_list("reports.put-off")) for line in text.splitlines())
