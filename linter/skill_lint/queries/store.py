"""The query store: a result is reused while everything that it read gives the same answer."""

import json
import marshal
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import chain
from typing import Any, TypeVar, cast

from skill_lint.queries.codec import Restore, encode, restorer
from skill_lint.queries.reads import ALWAYS, Reads
from skill_lint.text.credentials import find_credentials

Value = TypeVar("Value")
# By kind of input, what it gives now for a key.
Inputs = Mapping[str, Callable[[str], str]]
# A query, and the path that it is about, if any.
Key = tuple[str, str]
# The inputs that were read, a digest of their answers, and the result as JSON.
_Record = tuple[tuple[str, ...], str, str]


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:24]


def digest_of(texts: Iterable[str]) -> str:
    return digest("\0".join(texts).encode(errors="surrogatepass"))


def _storable(reads: Reads) -> Iterable[str]:
    """A path that was asked about may be a credential, and then the work is not stored."""
    return (ALWAYS,) if any(find_credentials("\0".join(reads.inputs))) else reads.inputs


class UnknownAnswerError(Exception):
    """An input has no answer at hand, so whatever read it has to be done again."""


def unknown(_: str) -> str:
    raise UnknownAnswerError


class Store:
    """What is kept from one lint to the next. The reads of an index are kept once, for all who used it."""

    def __init__(self, content: bytes = b"") -> None:
        """`content` comes from `to_bytes`. Anything damaged counts as empty."""
        self.records: dict[Key, _Record] = {}
        self.indexes: dict[str, tuple[str, ...]] = {}
        self.restored: dict[Key, Any] = {}
        self.is_changed = False
        body = memoryview(content)[4:]
        if body and content[:4] == zlib.crc32(body).to_bytes(4):
            self.records, self.indexes = marshal.loads(body)

    def to_bytes(self, exists: Callable[[str], bool]) -> bytes:
        """Results about a path that is gone are dropped, with the indexes that only they used."""
        gone = {path for path in {path for _, path in self.records} if not exists(path)}
        for key in [key for key in self.records if key[1] in gone]:
            del self.records[key]
        for name in set(self.indexes).difference(chain.from_iterable(reads for reads, _, _ in self.records.values())):
            del self.indexes[name]
        body = marshal.dumps((self.records, self.indexes))
        return zlib.crc32(body).to_bytes(4) + body


class Queries:
    """The store as one lint sees it. Each input is asked for its `answer` only once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.inputs: dict[str, Callable[[str], str]] = {"always": unknown, "index": self._index_answer}
        self._fresh: dict[Key, tuple[Reads, str]] = {}
        self.answer = cache(self._ask)

    def get(self, key: Key, work_out: Callable[[Reads], Value], annotation: Any) -> Value:
        """The stored result, else that of `work_out`, which must note all that it reads."""
        if self._is_valid(key):
            return cast("Value", self.restore(key, restorer(annotation)))
        reads = Reads()
        value = work_out(reads)
        self._fresh[key] = reads, encode(value)
        return value

    def text(self, key: Key) -> str:
        """The result of a query that has been answered, as JSON."""
        return self._fresh[key][1] if key in self._fresh else self._store.records[key][2]

    def has(self, key: Key, stamp: str) -> bool:
        """For work that was handed its whole input, of which `stamp` is the digest."""
        record = self._store.records.get(key)
        return record is not None and record[1] == stamp

    def stamped(self, key: Key, stamp: str, work_out: Callable[[], str]) -> str:
        """The text that is stored under this stamp, else that of `work_out`."""
        if not self.has(key, stamp):
            self.put(key, stamp, work_out())
        return self._store.records[key][2]

    def put(self, key: Key, stamp: str, text: str, reads: tuple[str, ...] = ()) -> None:
        self._store.records[key] = reads, stamp, text
        self._store.restored.pop(key, None)
        self._store.is_changed = True

    def restore(self, key: Key, restore: Restore) -> Any:
        restored = self._store.restored
        if key not in restored:
            restored[key] = restore(json.loads(self._store.records[key][2]))
        return restored[key]

    def commit(self) -> None:
        """Store the new results, now that no index reads any more."""
        names: dict[Reads, str] = {}
        for key, (reads, text) in self._fresh.items():
            indexes = [names.get(index) or names.setdefault(index, self._name(index)) for index in reads.reached()]
            inputs = (*_storable(reads), *indexes)
            with suppress(UnknownAnswerError):
                self.put(key, self._answers(inputs), text, inputs)
        self._fresh.clear()

    def _is_valid(self, key: Key) -> bool:
        record = self._store.records.get(key)
        try:
            return record is not None and record[1] == self._answers(record[0])
        except UnknownAnswerError:
            return False

    def _ask(self, read: str) -> str:
        kind, _, key = read.partition(":")
        return self.inputs[kind](key)

    def _name(self, index: Reads) -> str:
        inputs = tuple(sorted(_storable(index)))
        name = f"index:{digest_of(inputs)}"
        self._store.indexes[name] = inputs
        return name

    def _index_answer(self, name: str) -> str:
        return self._answers(self._store.indexes[f"index:{name}"])

    def _answers(self, inputs: Iterable[str]) -> str:
        return digest_of(map(self.answer, inputs))
