"""Results that depend on one file alone, remembered under that file's content."""

from typing import Any


class Cache:
    """Holds one record for each name, valid while its stamp is unchanged. Records are plain JSON data."""

    def __init__(self) -> None:
        self._records: dict[str, tuple[str, Any]] = {}

    def get(self, name: str, stamp: str) -> Any:
        known, record = self._records.get(name, ("", None))
        return record if known == stamp else None

    def put(self, name: str, stamp: str, record: Any) -> None:
        self._records[name] = (stamp, record)
