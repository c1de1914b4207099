"""The keys that each kind of file has, and the misspellings of them."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import skill_lint_schemas
from skill_lint.api import HARNESS_ROLES, Document, MarkdownFile, Node, Option, Role, Source, pattern
from skill_lint.toolkit import Frontmatter, hosts_for, nearest
from skill_lint_rules._damage import hides_frontmatter

KNOWN_KEYS = Option[tuple[str, ...]]("known-keys", (), "Further keys that this repository uses on purpose.")
# The keys that hold a sentence or a hint, in which brackets and `#` can only be text.
PROSE_KEYS = ("description", "when_to_use", "argument-hint")
# Words in their own right, though they are close to a known key.
_ORDINARY = frozenset(
    ("agents", "authors", "mode", "modes", "models", "path", "skill", "versions", "dependents", "contexts", "content")
)
_HASH_IN_TEXT = pattern(r"[ \t]+#+[^\s#]")
_SUBAGENT_PLACE = pattern(r"(?:^|/)agents/[a-z][a-z0-9.-]*+$")
OF_THE_OTHER_KIND = {"allowed-tools": "tools", "allowedTools": "tools", "tools": "allowed-tools"}


def frontmatter_of(document: Document) -> Frontmatter | None:
    """The frontmatter, unless damage to the file makes it meaningless."""
    return None if hides_frontmatter(document) else document.frontmatter


def fields_of(role: Role) -> Mapping[str, Any]:
    kind = "harness" if role in HARNESS_ROLES else "subagent" if role is Role.SUBAGENT else "skill"
    fields: Mapping[str, Any] = skill_lint_schemas.load("fields.json")[kind]
    return fields


def required_keys(role: Role) -> tuple[str, ...]:
    return () if role is Role.COMMAND else ("name", "description")


def is_outside_plugins(path: str) -> bool:
    """Claude Code is stricter with the subagents of a project than with those of a plugin."""
    return "/.claude/agents/" in f"/{path}"


def may_be_read_by_subagents(path: str) -> bool:
    """A file in a subfolder of `agents`, or with a name such as `_shared.md`, need not be a subagent itself."""
    return not _SUBAGENT_PLACE.search(path)


def is_cut_by_hash(source: Source, key: Node, value: Node) -> bool:
    """Whether text such as ` #7` follows the value, which frontmatter/comment-cuts-value reports and quotes."""
    is_unquoted = value.style in ("plain", "flow")
    return key.raw in PROSE_KEYS and is_unquoted and bool(_HASH_IN_TEXT.match(source.text, value.span.end))


def unknown_keys(file: MarkdownFile) -> list[tuple[Node, str | None]]:
    """Each key that is not known, with the absent key that it is probably meant to be."""
    frontmatter, fields = frontmatter_of(file.document), fields_of(file.role)
    if not frontmatter:
        return []
    root = frontmatter.root
    keys = [key for key, value in root.pairs if key.raw not in fields and value.style != "recovered"]
    if not keys:
        return []
    accepted = set(file.settings.option(KNOWN_KEYS))
    if file.role in (Role.SKILL, Role.COMMAND):
        accepted |= hosts_for(file.settings).fields
    absent = set(fields) - {key.raw for key, _ in root.pairs}
    found = []
    for key in (key for key in keys if key.raw not in accepted):
        meant = meant_key(key.raw, tuple(fields)) if key.raw != "tools" or _names_a_tool(file, root) else None
        found.append((key, meant if meant in absent else None))
        absent.discard(meant or "")
    return found


def _names_a_tool(file: MarkdownFile, root: Node) -> bool:
    """Authors also use `tools` for a list of their own, such as of programs."""
    value = root.get("tools")
    names = (name.strip() for node in (value.items or (value,) if value else ()) for name in node.raw.split(","))
    return any(name in hosts_for(file.settings).claude_code.tools for name in names)


def _letters(key: str) -> str:
    return "".join(filter(str.isalnum, key.lower()))


@lru_cache(maxsize=1024)
def meant_key(key: str, known: Collection[str]) -> str | None:
    if key in _ORDINARY:
        return None
    if OF_THE_OTHER_KIND.get(key) in known:
        return OF_THE_OTHER_KIND[key]
    letters = _letters(key)
    by_letters = {_letters(name): name for name in known}
    swapped = (letters[:at] + letters[at : at + 2][::-1] + letters[at + 2 :] for at in range(len(letters[:40])))
    close = [name for name in by_letters if abs(len(name) - len(letters)) <= 2]
    match = next((word for word in (letters, *swapped) if word in by_letters), None) or nearest(letters, close, 0.85)
    return by_letters.get(match or "")
