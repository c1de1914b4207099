"""Write JSON that is safe to print."""

import json


def json_text(value: object) -> str:
    """ASCII, and without the `##[` that GitHub's runner obeys anywhere in a line. It parses to the same value."""
    return json.dumps(value, indent=2).replace("##[", "##\\u005b") + "\n"
