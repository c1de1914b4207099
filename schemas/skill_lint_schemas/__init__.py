"""JSON Schemas and host facts, as data."""

import json
import os
from functools import cache
from typing import Any

FOLDER = os.path.dirname(__file__)


@cache
def load(name: str) -> Any:
    """A bundled JSON file, such as `settings.schema.json`. The result is shared: do not change it."""
    with open(os.path.join(FOLDER, name), encoding="utf-8") as file:
        return json.load(file)
