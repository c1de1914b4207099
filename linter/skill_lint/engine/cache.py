"""Results that depend on one file alone, remembered under that file's content."""

import hashlib
import json
import zlib
from collections.abc import Container
from typing import Any

from skill_lint.engine.records import encode
from skill_lint.text.source import Unreadable


def digest(content: bytes | Unreadable) -> str:
    return hashlib.sha256(content).hexdigest()[:32] if isinstance(content, bytes) else content.reason


class Cache:
    """Holds one record of each kind for each path, valid while its stamp is unchanged.

    Records are kept as JSON text, so a run decodes only what it needs and saving copies the rest as it is.
    """

    def __init__(self) -> None:
        self._records: dict[str, tuple[str, str]] = {}
        self.is_changed = False

    @staticmethod
    def stamp(content: bytes | Unreadable, role: str) -> str:
        return f"{digest(content)}:{role}"

    def get(self, kind: str, path: str, stamp: str) -> Any:
        known, text = self._records.get(f"{kind}:{path}", ("", ""))
        return json.loads(text) if known == stamp else None

    def put(self, kind: str, path: str, stamp: str, text: str) -> None:
        self._records[f"{kind}:{path}"] = (stamp, text)
        self.is_changed = True

    def to_bytes(self, existing: Container[str]) -> bytes:
        """A checksum, a line of names and stamps, then a line for each record of a path that still exists."""
        records = self._records.items()
        kept = {name: record for name, record in records if name[-1] == ":" or name.partition(":")[2] in existing}
        stamps = {name: stamp for name, (stamp, _) in kept.items()}
        body = "\n".join([encode(stamps), *(text for _, text in kept.values())]).encode("ascii")
        return b"%08x\n%b" % (zlib.crc32(body), body)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Cache":
        """Anything damaged counts as empty."""
        cache = cls()
        checksum, _, body = content.partition(b"\n")
        if body and checksum == b"%08x" % zlib.crc32(body):
            index, *texts = body.decode("ascii").split("\n")
            stamps = json.loads(index)
            cache._records = dict(zip(stamps, zip(stamps.values(), texts, strict=True), strict=True))
        return cache
