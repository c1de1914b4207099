"""ECMA-262 patterns, which JSON Schema uses, in the dialect of the `regex` module, which can stop a slow match."""

import re
from functools import lru_cache

from skill_lint.text.patterns import pattern

_TOKEN = pattern(
    r"\\[pP]\{[^{}]{0,80}\}|\\u\{[0-9a-fA-F]{1,6}\}|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
    r"|\\k<\w{1,80}>|\\c[A-Za-z]|\\.|\[\^?\]?|\{\d{1,12},?\d{0,12}\}|.",
    re.DOTALL,
)
# Each ends in a range, so that a hyphen after it stands for itself.
_SETS = {
    r"\d": "0-9",
    r"\D": r"\x00-/:-\U0010ffff",
    r"\w": "_0-9A-Za-z",
    r"\W": r"\x00-/:-@\[-\^`{-\U0010ffff",
    r"\s": r"\t-\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff\u2000-\u200a",
    r"\S": r"\x00-\x08\x0e-\x1f!-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e"
    r"\u2060-\u2fff\u3001-\ufefe\uff00-\U0010ffff",
}
_EDGE = "(?<=[_0-9A-Za-z])(?![_0-9A-Za-z])|(?<![_0-9A-Za-z])(?=[_0-9A-Za-z])"
_OUTSIDE_CLASS = {"[]": "(?!)", "[^]": r"[\s\S]", "{": r"\{", r"\b": f"(?:{_EDGE})", r"\B": f"(?!{_EDGE})"}
_OUTSIDE_CLASS |= {escape: f"[{members}]" for escape, members in _SETS.items()}
_BY_LINE = {".": r"[^\n\r\u2028\u2029]", "$": r"\Z"}
_LINE_FLAG = pattern(r"\(\?[a-z]{0,8}[ms][a-z]{0,8}[:)]")
_KNOWN_ESCAPES = "AZzbfnrtvuxpP"
# The first two alternatives only pass over what cannot be foreign.
_FOREIGN = pattern(r"\\[^AZz]|\[(?:\\.|[^\]\\])*+|(\\[AZz]|\(\?(?:P[<=]|[#>]|[a-z]++\))|[*+?]\+)")


@lru_cache(maxsize=512)
def from_ecma(expression: str) -> str:
    pieces: list[str] = []
    in_class = False
    outside = _OUTSIDE_CLASS if _LINE_FLAG.search(expression) else _OUTSIDE_CLASS | _BY_LINE
    for token in _TOKEN.findall(expression):
        if not in_class:
            pieces.append(outside.get(token) or _escape(token))
            in_class = token in ("[", "[^")
        elif token in _SETS:
            pieces[-1] = r"\-" if pieces[-1] == "-" else pieces[-1]
            pieces.append(_SETS[token])
        elif token[0] == "\\":
            pieces.append(_escape(token))
        else:
            pieces.append(token.replace("[", r"\["))
            in_class = not token.endswith("]")
    return "".join(pieces)


def foreign_syntax(expression: str) -> str | None:
    """The first piece that Python knows, and that JavaScript refuses or reads otherwise."""
    return next(filter(None, _FOREIGN.findall(expression)), None)


def _escape(token: str) -> str:
    if token[0] != "\\":
        return token
    if token.startswith("\\u{"):
        return f"\\U{int(token[3:-1], 16):08x}"
    if token.startswith("\\u") and len(token) > 2:
        return bytes.fromhex(token.replace("\\u", "")).decode("utf-16-be")
    if token.startswith("\\k<"):
        return f"\\g{token[2:]}"
    if len(token) == 3:
        return f"\\x{ord(token[2]) % 32:02x}"
    return token[1] if token[1:].isalpha() and token[1] not in _KNOWN_ESCAPES else token
