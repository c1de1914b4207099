"""Print each regular expression of the product whose time grows faster than its input. Not for Windows.

    python benchmarks/patterns.py [PART-OF-A-NAME ...]

Each is run on texts derived from its own structure, with the methods that the code calls on it. The script first shows
that it catches known faults. It cannot see a loop that calls a linear pattern many times: hostile.py is for that.
"""

import re
import signal
import sys
import time
from collections import deque
from collections.abc import Iterable

from patterns_in_use import find_uses
from patterns_inputs import Input, hard_inputs

SIZES = (1000, 4000, 16_000, 64_000)
# From one size to the next, linear time grows 4 times and quadratic time 16 times.
SUSPECT_RATIO = 7
MOST_SECONDS = 0.5
KNOWN_FAULTS = [
    (r"\s+$", "search"),
    (r"\[[^\]]*+\]", "finditer"),
    (r"(?s)<!--.*?-->", "finditer"),
    (r"(?m)^\s*x", "search"),
    (r"(?:^|/)template.*\.md", "search"),
    (r"cd (?![^;]*skill)", "search"),
    (r"(?s)\badd\b(?!.*\bsee\b)", "search"),
    (r"key:\s*,?\s*x", "match"),
    (r".*user.*", "fullmatch"),
    (r"(a+)+b", "match"),
    (r"x(?:\w|\d\d)*y", "match"),
    (r"(?:\w+ ?)*", "fullmatch"),
]
KNOWN_LINEAR = [
    (r"\s+$", "match"),
    (r"(?<!\s)\s++$", "search"),
    (r"\[[^\[\]]*\]", "finditer"),
    (r"a.{0,200}b", "search"),
]
# Patterns that are not linear by themselves, and what bounds them.
EXCEPTIONS = {
    "skill_lint.queries.codec:_STRING": "it is given JSON that was just written, whose strings are closed",
    "skill_lint_rules.hosts.accidental_argument:_PRINTED": "it is given at most 16 characters",
    "skill_lint_rules.hosts.accidental_argument:_IN_AWK": "it is given at most 400 characters",
    "skill_lint_rules.hosts.accidental_argument:_IN_FUNCTION": "it is given at most 400 characters",
    "skill_lint_rules.hosts.accidental_argument:_IN_QUERY": "it is given at most 400 characters",
    "skill_lint_rules.links._context:_EXAMPLE_WORDS": "it is given at most 300 characters",
    "skill_lint_rules.links._context:_OPEN_QUOTE": "it is given at most 300 characters",
    "skill_lint_rules.links._mentions:_ENTRY": "it is given the path of a file",
    "skill_lint_rules.pages._claims:_NOUN_BEFORE": "it is given at most 64 characters",
    "skill_lint_rules.pages._installs:_ABOUT_INSTALLING": "it is given the few words of a command",
    "skill_lint_rules.registry._manifests:_SEMANTIC": "it is only matched against a whole value",
    "skill_lint_rules.bundled.python_syntax:_NEWER": "it is given at most 500 characters",
    "skill_lint.syntax.json_nodes:_TOKEN": "reading ends at the first string or comment that is not closed",
    "skill_lint.syntax.links:_DEFINITION_LABEL": "it starts where the parser found a definition, and matches there",
    "skill_lint.server.completions:_OPEN_LIST": "it sees the 1,000 characters before the cursor",
}


def _give_up(*_: object) -> None:
    raise TimeoutError


def seconds(expression: re.Pattern[str], method: str, text: str) -> float:
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        # While a timer runs, the clock of the process is coarse, and that of the thread is not.
        start = time.thread_time()
        result = getattr(expression, method)(text)
        if method == "finditer":
            deque(result, maxlen=0)
        return time.thread_time() - start
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def outgrows(expression: re.Pattern[str], method: str, case: Input) -> bool:
    """Whether every step up in size is suspect, which neither noise nor a bounded repeat keeps up."""
    try:
        previous = 0.0
        for size in SIZES:
            current = seconds(expression, method, case.text(size))
            if current < previous * SUSPECT_RATIO:
                return False
            previous = current
    except TimeoutError:
        pass
    return True


def fault(expression: re.Pattern[str], methods: Iterable[str]) -> str | None:
    for case in hard_inputs(expression):
        for method in sorted(methods):
            if outgrows(expression, method, case) and outgrows(expression, method, case):
                return f"{method} on {case}"
    return None


def check_the_method() -> None:
    for expression, method in KNOWN_FAULTS + KNOWN_LINEAR:
        if bool(fault(re.compile(expression), [method])) != ((expression, method) in KNOWN_FAULTS):
            sys.exit(f"The benchmark misjudges {method} with {expression}")


def main(wanted: list[str]) -> int:
    signal.signal(signal.SIGVTALRM, _give_up)
    check_the_method()
    uses = [use for use in find_uses() if any(part in use.place for part in wanted or [""])]
    failures = 0
    for use in uses:
        found, reason = fault(use.expression, use.methods), EXCEPTIONS.get(use.place)
        if found and reason:
            print(f"bounded  {use.place}: {reason}", flush=True)
        elif found or reason:
            failures += 1
            print(f"FAILED   {use.place}: {found or 'linear, so it needs no exception'}", flush=True)
    print(f"{len(uses)} patterns, {failures} failed, {time.process_time():.0f} s of processor time")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
