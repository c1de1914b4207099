"""Commands that run what they have just downloaded or decoded."""

from skill_lint.api import pattern

_FETCH = r"(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)"
_SHELL = r"(?:(?:sudo|env)(?: -\w+)* +)?(?:/[\w/]+/)?(?:(?:ba|z|da)?sh|iex|Invoke-Expression)\b"
# An interpreter that is given a program of its own only reads the download as data.
_INTERPRETER = r"(?:sudo +)?(?:python[\d.]*|node|perl|ruby)(?: +-)?(?= *(?:$|[\r\n;&|)`'\"]))"
_INTO_A_RUNNER = rf"[^|;\n]{{0,300}}+\|(?:[^|;\n]{{1,80}}+\|){{0,3}}? *(?:{_SHELL}|{_INTERPRETER})"
_AS_ITS_ARGUMENT = r"(?:\b(?:(?:ba|z)?sh(?: -c)?|eval|source|iex) +[\"']?[$<]?\( ?)"

DOWNLOAD_AND_RUN = pattern(rf"\b{_FETCH} {_INTO_A_RUNNER}|{_AS_ITS_ARGUMENT}{_FETCH} [^)\n]{{0,300}}+")
DECODE_AND_RUN = pattern(rf"base64 +(?:-d|-D|--decode)\b{_INTO_A_RUNNER}")
