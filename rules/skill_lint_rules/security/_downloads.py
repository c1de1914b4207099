"""Commands that run what they have just downloaded or decoded."""

import re
from collections.abc import Iterator

from skill_lint.api import Span, pattern
from skill_lint.toolkit import SHELLS, ShellWord, is_inline_flag, parse_shell

_FETCHERS = ("curl", "wget", "iwr", "irm", "Invoke-WebRequest", "Invoke-RestMethod")
_POWERSHELLS = ("powershell", "pwsh")
_FETCH = f"(?:{'|'.join(_FETCHERS)})"
_SHELL = r"(?:(?:sudo|env)(?: -\w+)* +)?(?:/[\w/]+/)?(?:(?:ba|z|da)?sh|iex|Invoke-Expression)\b"
# An interpreter that is given a program of its own only reads the download as data.
_INTERPRETER = r"(?:sudo +)?(?:python[\d.]*|node|perl|ruby)(?: +-)?(?= *(?:$|[\r\n;&|)`'\"]))"
_INTO_A_RUNNER = rf"[^|;\n]{{0,300}}+\|(?:[^|;\n]{{1,80}}+\|){{0,3}}? *(?:{_SHELL}|{_INTERPRETER})"
_AS_ITS_ARGUMENT = r"(?:\b(?:(?:ba|z)?sh(?: -c)?|eval|source|iex) +[\"']?[$<]?\( ?)"
_INTO_A_FILE = (
    r"[^|;&\n]{0,300}?(?:-\w{0,4}[oO]|>) ?(?P<file>[^\s;&|]{1,200}+)[^|;&\n]{0,300}+"
    rf"(?:(?:&&|;) *+chmod [^|;&\n]{{1,200}}+)?(?:&&|;) *+(?:{_SHELL} ++)?(?:\./)?(?P=file)(?!\w)"
)

DOWNLOAD_AND_RUN = pattern(
    rf"\b{_FETCH} (?:{_INTO_A_RUNNER}|{_INTO_A_FILE})|{_AS_ITS_ARGUMENT}{_FETCH} [^)\n]{{0,300}}+"
)
DECODE_AND_RUN = pattern(rf"base64 +(?:-d|-D|--decode)\b{_INTO_A_RUNNER}")


def really_run(form: re.Pattern[str], script: str) -> Iterator[Span]:
    """The matches that a shell would carry out, and does not merely quote or have in a comment."""
    for found in form.finditer(script):
        start, end = script.rfind("\n", 0, found.start()) + 1, script.find("\n", found.end())
        commands = _commands_at(script, Span(start, len(script) if end < 0 else end))
        inner = (w[2].text for w in commands if len(w) > 2 and w[0].text in SHELLS and is_inline_flag(w[1].text))
        given = (w[-1].text for w in commands if w[0].text.lower().removesuffix(".exe") in _POWERSHELLS)
        commands += [words for text in (*inner, *given) for words in parse_shell(text).commands]
        programs = {word.text.rpartition("/")[2] for words in commands for word in words[:2]}
        is_started = any(program in programs and program in found[0] for program in (*_FETCHERS, "base64"))
        if is_started and "#" not in script[start : found.start()]:
            yield Span(*found.span())


def _commands_at(script: str, lines: Span) -> list[tuple[ShellWord, ...]]:
    """Where the whole is too long or is no script, the lines are parsed by themselves."""
    if commands := parse_shell(script).commands:
        return [words for words in commands if words[0].span.start < lines.end and words[-1].span.end > lines.start]
    return list(parse_shell(script[lines.start : lines.end]).commands)
