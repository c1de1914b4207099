"""Fill in the bundled templates."""

import json
from pathlib import Path
from string import Template

from skill_lint.text.patterns import pattern

TEMPLATES = Path(__file__).parent / "templates"
SUFFIX = ".tmpl"
_PLAIN = pattern(r"(?i)(?!(?:true|false|null|yes|no|on|off|y|n)\Z)[^\W\d_](?:[^:#]|:(?=\S)|(?<=\S)#)*")


def fill(template: str, /, **values: str) -> str:
    return Template((TEMPLATES / (template + SUFFIX)).read_text(encoding="utf-8")).substitute(values)


def yaml_string(text: str) -> str:
    """One line that YAML 1.1 and 1.2 both read as this text."""
    if text.isprintable() and text == text.strip() and _PLAIN.fullmatch(text):
        return text
    return "".join(map(_escaped, json.dumps(text, ensure_ascii=False)))


def _escaped(character: str) -> str:
    return character if character.isprintable() else f"\\U{ord(character):08x}"
