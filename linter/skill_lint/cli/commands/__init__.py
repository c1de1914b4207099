"""One module for each subcommand, named after it and holding `command`."""

import os

DEFAULT = "check"


def names() -> list[str]:
    files = os.listdir(os.path.dirname(__file__))
    return sorted(name.removesuffix(".py") for name in files if name.endswith(".py") and name[0].isalpha())
