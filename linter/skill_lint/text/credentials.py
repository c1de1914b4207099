"""Find credentials in text, and hide them. Only a vendor's exact format counts, so that samples stay quiet."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_list

MASK = "*" * 12
PRIVATE_KEY = "private key"
_FEWEST_DISTINCT = 9

# Plain text that every match holds, which is quick to look for, and an expression whose group is the secret part.
_FORMATS = {
    "GitHub token": ("gh", r"gh[pousr]_([A-Za-z0-9]{36})(?![A-Za-z0-9])"),
    "GitHub fine-grained token": ("github_pat_", r"github_pat_([A-Za-z0-9_]{82})"),
    "GitLab token": ("glpat-", r"glpat-([\w-]{20,60})"),
    "AWS access key": ("IA", r"A[KS]IA([A-Z0-9]{16})(?![A-Za-z0-9])"),
    "Anthropic key": ("sk-ant-", r"sk-ant-[a-z]{3,5}\d\d-([\w-]{80,120})"),
    # Not the end of a word, as in `helpdesk-admin-`, but it may follow an escaped line break.
    "OpenAI key": ("sk-", r"sk-(?<![^\\][a-z]sk-)(?:proj-|svcacct-|admin-|(?=[A-Za-z0-9]{48}\b))([\w-]{48,200})"),
    "OpenRouter key": ("sk-or-v1-", r"sk-or-v1-([0-9a-f]{64})"),
    "Stripe live key": ("k_live_", r"[sr]k_live_([A-Za-z0-9]{24,120})"),
    "Slack token": ("xox", r"xox[abpr]-(\d{8,14}-[A-Za-z0-9-]{20,80})"),
    "Slack webhook": ("hooks.slack.com", r"hooks\.slack\.com/services/T\w{8,12}/B\w{8,12}/(\w{24})"),
    "Google API key": ("AIza", r"AIza([\w-]{35})(?![\w-])"),
    "npm token": ("npm_", r"npm_([A-Za-z0-9]{36})(?![A-Za-z0-9])"),
    "PyPI token": ("pypi-AgE", r"pypi-AgE([\w-]{50,400})"),
    "Hugging Face token": ("hf_", r"hf_([A-Za-z0-9]{34})(?![A-Za-z0-9])"),
    "SendGrid key": ("SG.", r"SG\.([\w-]{22}\.[\w-]{43})"),
    # Line breaks may be spelt as escapes, and an encrypted key has headers.
    PRIVATE_KEY: (
        "PRIVATE KEY",
        r"-----BEGIN [A-Z ]{0,12}PRIVATE KEY[A-Z ]{0,6}-----"
        r"(?:[\s\"'+,>#]|\\+[nr]|[A-Z][\w-]{3,9}: .{0,60}){1,40}+"
        r"([A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\s\"',>#]|\\+[nr]){0,9000}+)",
    ),
}
_PATTERNS = [(noun, sign, pattern(f"(?a){expression}")) for noun, (sign, expression) in _FORMATS.items()]
_SHORTEST = 20
# Dots, or a slot of several words.
_CUT_SHORT = pattern(r"\.\.\.|<[a-z]{1,20}+ [a-z]{1,20}+[ >]")
_SECRET_CHARACTER = pattern(r"(?a)(?<!\\)[\w+/=-]")


class Credential(NamedTuple):
    noun: str
    start: int
    secret: Span


def find_credentials(text: str) -> Iterator[Credential]:
    for noun, sign, expression in _PATTERNS if len(text) >= _SHORTEST else ():
        for found in expression.finditer(text) if sign in text else ():
            if _looks_real(found[1][:100]) and not _CUT_SHORT.match(text, found.end()):
                yield Credential(noun, found.start(), Span(*found.span(1)))


def masked(text: str) -> str:
    """The text with stars for each secret, at the same offsets."""
    pieces, done = [], 0
    for start, end in sorted(credential.secret for credential in find_credentials(text)):
        if start >= done:
            pieces += [text[done:start], _SECRET_CHARACTER.sub("*", text[start:end])]
            done = end
    return "".join(pieces) + text[done:]


def _looks_real(secret: str) -> bool:
    lowered = secret.lower()
    return len(set(secret)) >= _FEWEST_DISTINCT and not any(word in lowered for word in word_list("security.stand-in"))
