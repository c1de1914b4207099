"""Where the hosts' YAML libraries depart from ours. Each function gives None for text that the library refuses."""

from collections.abc import Collection
from functools import lru_cache

from skill_lint.syntax.nodes import Node, ParseError
from skill_lint.text.patterns import pattern
from skill_lint.text.span import FILE_START, Span

EMPTY = Node("map", (), FILE_START)

CONTROL = pattern("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_SURROGATE_ESCAPE = pattern(r"(?i)(?:(?-i:\\u)d[89a-f][0-9a-f]{2})++")
_OWN_TAG = pattern(r"(?<=[:-] )!(?!!)[\w.:/-]*+")
_INDENT = pattern(r"(?m)(?<![|>]\n)^[ \t]++")
_INNER_TAB = pattern(r"(?m)^([ \t]*+)|\t")
_TAB_LINE = pattern(r"(?m)^\t[ \t]*+(?:#|$)")
_TAB_AFTER_INDENT = pattern(r"(?m)^( *+)\t[ \t]*+")
_EXPLICIT_KEY = pattern(r"(?m)^( *+[\w-]++: ++)\?(?: [^:\n]*+)?$")
_UNKNOWN_TAG = pattern(r"(?m)^ *+[\w-]++: ++!!\w++/")
_OLD_LINE_BREAK = pattern("[\x85\u2028\u2029]")
_MERGE_KEY = pattern(r"(?m)^<<(?=:)")
_NO_NUMBER_TO_SERDE = pattern(r"[-+]?0\d++|[^_]*+_.*+")
_UNINDENTED = pattern(r"\n[^\s\]}]")
_DATE_OR_TIME = pattern(r"[1-9]\d*+(?::[0-5]?\d)++|\d{4}-\d\d-\d\d(?:[Tt ]\d\d?:\d\d:\d\d[\d.:Z +-]*)?")


@lru_cache(maxsize=8)
def _parsed(text: str) -> Node | None:
    """Most files give every host the same text. All of them take a tab inside a line for a space."""
    from skill_lint.syntax.yaml_nodes import parse_yaml

    if "\t" in text:
        text = _INNER_TAB.sub(lambda found: " " if found[1] is None else found[1], text)
    try:
        return parse_yaml(text)
    except ParseError:
        return None


def _with_any_tag(text: str) -> Node | None:
    return _parsed(text) or _parsed(_OWN_TAG.sub("", text))


def _lacks_a_key(root: Node) -> bool:
    """Whether a colon has nothing before it, which only YAML 1.2 allows."""
    return any(key.kind == "null" and not key.raw for node in root.walk() for key, _ in node.pairs)


def surrogate_escape(text: str, root: Node) -> Span | None:
    """JSON writes an emoji as two escapes, and libyaml refuses each half."""
    strings = (node for node in root.walk() if node.style == '"') if _SURROGATE_ESCAPE.search(text) else ()
    found = next(filter(None, (_SURROGATE_ESCAPE.search(text, *node.span) for node in strings)), None)
    return Span(*found.span()) if found else None


def _without_yaml_1_1(text: str) -> str:
    """To Bun a tab may indent, and to JavaScript's libraries a line separator is text."""
    text = _INDENT.sub(lambda indent: indent[0].replace("\t", "  "), text) if "\t" in text else text
    return text.replace("\u2028", " ").replace("\u2029", " ")


def libyaml(text: str, unique: Collection[str] | None = None) -> Node | None:
    """Through Rust's serde_yaml. With `unique`, only those top-level keys must not be repeated."""
    text = _MERGE_KEY.sub('"<<"', text if text.isascii() else _OLD_LINE_BREAK.sub("\n", text))
    root = None if CONTROL.search(text) or _TAB_LINE.search(text) else _with_any_tag(text)
    if root is None or _lacks_a_key(root) or surrogate_escape(text, root):
        return None
    keys = [key.raw for key, _ in root.pairs if unique and key.raw in unique]
    if root.has_repeated_keys() if unique is None else len(set(keys)) < len(keys):
        return None
    return root._replace(value=tuple((key, _for_serde(value)) for key, value in root.pairs)) if root.pairs else root


def _for_serde(node: Node) -> Node:
    is_text = node.kind == "number" and _NO_NUMBER_TO_SERDE.fullmatch(node.raw)
    return node._replace(kind="string", value=node.raw) if is_text else node


@lru_cache(maxsize=1)
def js_yaml(text: str) -> Node | None:
    """A date or a time is no text, and `? a` is a map. Only spaces indent: a tab after them is passed over."""
    text = _TAB_AFTER_INDENT.sub(r"\1", text) if "\t" in text else text
    text = _EXPLICIT_KEY.sub(r"\1{}", _without_yaml_1_1(text))
    root = None if CONTROL.search(text) or _UNKNOWN_TAG.search(text) else _parsed(text)
    if root is None or _lacks_a_key(root) or root.has_repeated_keys():
        return None
    pairs = ((key, EMPTY if v.style == "plain" and _DATE_OR_TIME.fullmatch(v.raw) else v) for key, v in root.pairs)
    return EMPTY._replace(value=tuple(pairs))


def bun_yaml(text: str) -> Node | None:
    """It keeps the last of repeated keys, and insists that the later lines of a value are indented."""
    text = _without_yaml_1_1(text)
    root = None if "\0" in text else _with_any_tag(text)
    wrapped = (value for _, top in (root.pairs if root else ()) for value in top.walk() if value.style != "block")
    return (
        None
        if any(value.style in ("flow", "'", '"') and _UNINDENTED.search(text, *value.span) for value in wrapped)
        else root
    )
