"""How soon diagnostics follow an edit, as a share of a cold run.

    python benchmarks/editor.py REPOSITORY

The cold run is `skill-lint check --no-cache`. The edit goes to the largest SKILL.md, unsaved, through a real
client over stdio, and adds a broken link that the diagnostics must name. Exits 1 above a twentieth.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from lsp_client import Editor
from support import COMMAND

COLD_RUNS, EDITS, MOST_SHARE = 5, 21, 0.05


def cold_run(root):
    started = time.perf_counter()
    done = subprocess.run([COMMAND, "check", "--no-cache"], cwd=root, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    return time.perf_counter() - started


def edits(root, path):
    editor = Editor([COMMAND, "server"], root)
    try:
        editor.type(path)
        editor.published(path)
        head, mark, body = editor.texts[path].partition("\n#")
        for number in range(EDITS):
            target = f"./gone-{number}.md"
            started = time.perf_counter()
            editor.type(path, f"{head}\n\n[Notes]({target})\n{mark}{body}")
            diagnostics = editor.published(path)
            yield time.perf_counter() - started
            if not any(target in diagnostic.message for diagnostic in diagnostics):
                sys.exit(f"The diagnostics do not name {target}.")
    finally:
        editor.quit()


def main(root):
    path = max(root.rglob("SKILL.md"), key=lambda file: file.stat().st_size).relative_to(root).as_posix()
    cold = statistics.median(cold_run(root) for _ in range(COLD_RUNS))
    edit = statistics.median(edits(root, path))
    print(f"cold run, median of {COLD_RUNS}: {cold * 1000:.0f} ms")
    print(f"edit of {path} to diagnostics, median of {EDITS}: {edit * 1000:.0f} ms")
    print(f"share: {edit / cold:.1%} (target: at most {MOST_SHARE:.0%})")
    return int(edit / cold > MOST_SHARE)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
