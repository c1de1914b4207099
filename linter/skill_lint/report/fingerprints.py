"""Names by which a code host follows a finding from one commit to the next."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from skill_lint.baseline.entries import gist
from skill_lint.engine.findings import LocatedFinding
from skill_lint.report.paths import Relative


def fingerprints(findings: Iterable[LocatedFinding], relative: Relative) -> Iterator[str]:
    """One for each finding: all different, and free of line numbers."""
    seen: Counter[str] = Counter()
    for finding in findings:
        identity = "\0".join((finding.rule, relative(finding.location.path), gist(finding.message)))
        seen[identity] += 1
        yield hashlib.sha256(f"{identity}\0{seen[identity]}".encode(errors="backslashreplace")).hexdigest()[:32]
