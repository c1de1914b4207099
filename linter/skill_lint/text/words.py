"""Word lists, read from the language files.

A list is named by its keys in `skill_lint_schemas/languages/CODE.json`, as `links.example` is. It holds plain
words and phrases, never regular expressions, and a language may lack it.
"""

import re
from functools import cache
from pathlib import Path

import skill_lint_schemas
from skill_lint.text.patterns import deferred_pattern, pattern

_LIST_NAME = pattern(r"<([a-z-]+(?:\.[a-z-]+)+)>")


@cache
def languages() -> tuple[str, ...]:
    """The code of each language that has a file."""
    return tuple(sorted(file.stem for file in Path(skill_lint_schemas.FOLDER, "languages").glob("*.json")))


@cache
def word_list(name: str, language: str | None = None) -> tuple[str, ...]:
    """One language's words in their order, or by default those of every language."""
    if language is None:
        found = tuple(dict.fromkeys(word for code in languages() for word in word_list(name, code)))
        if not found:
            raise LookupError(f"no language file has the list {name}")
        return found
    data = skill_lint_schemas.load(f"languages/{language}.json") if language in languages() else {}
    for key in name.split("."):
        data = data.get(key, {})
    return tuple(data)


@cache
def word_set(name: str, language: str | None = None) -> frozenset[str]:
    return frozenset(word_list(name, language))


def word_pattern(expression: str, flags: int = 0) -> re.Pattern[str]:
    r"""Like `pattern`, and `<links.example>` matches any phrase of that list. Write `\b` round it where needed."""
    return deferred_pattern(lambda: _LIST_NAME.sub(lambda name: _any_of(name[1]), expression), flags)


def _any_of(name: str) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(word_list(name), key=len, reverse=True)))})"
