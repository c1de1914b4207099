"""Time one named SKILL.md in a git work tree, which the corpus is not. Linux and macOS.

python benchmarks/work_tree.py [ROUNDS]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from common import install_peers, unpack_corpus
from speed import LARGER, SMALLER, one_file


def main(rounds: int) -> None:
    peers = install_peers()
    with tempfile.TemporaryDirectory() as scratch:
        for name in (LARGER, SMALLER):
            (folder,) = unpack_corpus(Path(scratch, "corpus"), name)
            for arguments in (["init", "--quiet"], ["add", "--all"]):
                subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
            costs = one_file(folder, peers, Path(scratch, "cache"), rounds)
            ours, theirs = costs["named"].seconds, costs["skillsaw named"].seconds
            print(f"{name}: {ours:.2f} s, {theirs / ours:.1f} times faster than skillsaw ({theirs:.2f} s)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
