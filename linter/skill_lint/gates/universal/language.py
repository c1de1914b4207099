"""U4: the prose is in the language that was asked for."""

from collections import Counter
from collections.abc import Iterator

from skill_lint.gates.language import OTHER, language_code, language_of
from skill_lint.gates.notices import label
from skill_lint.gates.reading.edits import edited
from skill_lint.gates.reading.report import outermost
from skill_lint.gates.types import Judgement
from skill_lint.gates.universal.case import GateInput
from skill_lint.gates.words import LANGUAGES
from skill_lint.syntax.document import span_at
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted

_NAMES = {"en": "English", "vi": "Vietnamese", OTHER: "another language"}
_QUOTATION = pattern(r"“[^“”]{1,400}”|\"[^\"]{1,400}\"")
_FEWEST_WORDS = 3


def judge(case: GateInput) -> Judgement:
    wanted = _wanted(case)
    if wanted is None:
        return Judgement("unchecked", "No language was asked for.")
    prose = list(_prose(case))
    sizes: Counter[str] = Counter()
    for span, language in prose:
        sizes[language] += span.end - span.start
    if not sizes:
        return Judgement("unchecked", "There is too little prose to tell its language.")
    name = _NAMES.get(wanted, quoted(wanted))
    expected = wanted if wanted in LANGUAGES else OTHER
    share = sizes[expected] / sizes.total()
    if share < case.params["min_share"]:
        other = next(language for language, _ in sizes.most_common() if language != expected)
        place = next(span for span, language in prose if language == other)
        amount = f"{sizes[other] / sizes.total():.0%}"
        return case.failed(f"The report should be in {name}, but {amount} of its prose is in {_NAMES[other]}.", place)
    if expected == OTHER:
        return Judgement("unchecked", f"Only English and Vietnamese can be recognised, not {name}.")
    return case.passed(f"{share:.0%} of the prose is in {name}.", prose[0][0])


def damages(case: GateInput) -> Iterator[tuple[str, str]]:
    other = "vi" if _wanted(case) == "en" else "en"
    changes = ((span, label("sample", other)) for span, _ in _prose(case))
    yield f"replace the prose with {_NAMES[other]}", edited(case.report, changes)


def _wanted(case: GateInput) -> str | None:
    wanted = case.material.language or case.params.get("language")
    return language_code(wanted) if wanted else None


def _prose(case: GateInput) -> Iterator[tuple[Span, str]]:
    """Each block whose language can be told. Sources, quotations and code keep their own, so they are left out."""
    report = case.report
    entries = list(outermost(entry.span for entry in case.sources().entries))
    for block in report.blocks:
        text = _QUOTATION.sub("", report.document.prose[block.span.start : block.span.end])
        is_prose = len(text.split()) >= _FEWEST_WORDS or not text.isascii()
        if is_prose and not span_at(entries, block.span.start) and (language := language_of(text)):
            yield block.span, language
