"""Ask the hosts again, rewrite answers.tsv, and print each answer that changed, with the host's reason.

python -m benchmarks.conformance.refresh [--new] [PATTERN]
"""

import argparse
import re
import tempfile
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from . import ask_plugins
from .ask_skills import ask_about_skills
from .probe import Answer, Probe
from .sandbox import PACKAGES, Sandbox, install
from .table import all_probes, read_table, write_table

_ASKERS = {
    "claude-plugin": ask_plugins.ask_about_claude_plugins,
    "claude-marketplace": ask_plugins.ask_about_claude_marketplaces,
    "codex-plugin": ask_plugins.ask_about_codex_plugins,
    "codex-marketplace": ask_plugins.ask_about_codex_plugins,
    "gemini-extension": ask_plugins.ask_about_gemini_extensions,
}


def _answers(probes: Sequence[Probe], scratch: Path, folder: Path) -> Iterator[tuple[str, Probe, Answer]]:
    for kind in dict.fromkeys(probe.kind for probe in probes):
        alike = [probe for probe in probes if probe.kind == kind]
        for host in PACKAGES:
            if kind == "skill" or host.startswith(kind.partition("-")[0]):
                box = Sandbox(install(host, scratch), folder)
                found = ask_about_skills(host, box, alike) if kind == "skill" else _ASKERS[kind](box, alike)
                yield from ((host, probe, answer) for probe, answer in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="*", help="the probes to ask about, such as 'codex-*'")
    parser.add_argument("--new", action="store_true", help="only the probes that have no row yet")
    parser.add_argument("--scratch", type=Path, default=Path("build/hosts"), help="where the hosts are installed")
    options = parser.parse_args()
    probes, (_, before) = all_probes(), read_table()
    asked = [p for p in probes if fnmatchcase(p.id, options.pattern) and not (options.new and p.id in before)]
    after = {probe.id: {} for probe in asked}
    changes = 0
    with tempfile.TemporaryDirectory() as folder:
        for host, probe, answer in _answers(asked, options.scratch.resolve(), Path(folder).resolve()):
            after[probe.id][host] = answer.verdict
            if (old := before.get(probe.id, {}).get(host, "new")) != answer.verdict:
                changes += 1
                reason = " ".join(re.sub(rf"{re.escape(folder)}\S*", "…", answer.reason).split())
                print(f"{probe.id}\t{host}\t{old} -> {answer.verdict}\t{reason[:400]}", flush=True)
    merged = read_table()[1] | after
    write_table({probe.id: merged[probe.id] for probe in probes if probe.id in merged})
    print(f"{len(asked)} probes asked; {changes} answers changed.")


if __name__ == "__main__":
    main()
