"""`python -m skill_lint`."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the working directory first, where a repository's `click.py` would be imported.
    if not sys.flags.safe_path and os.path.isdir(first := sys.path[0] or ".") and os.path.samefile(first, "."):
        del sys.path[0]
    from skill_lint.cli.main import main

    main()
