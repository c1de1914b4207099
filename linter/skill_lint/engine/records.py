"""Results as text, the form in which they are cached and sent between processes."""

import json

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(record: object) -> str:
    """A record as one line of ASCII."""
    return _encode(record)
