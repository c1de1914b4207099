"""Keep embeddings between runs."""

from io import BytesIO
from typing import Any

from skill_lint.queries.cache_file import CacheFile

_MOST_VECTORS = 30_000


class VectorCache:
    """`vectors` maps the digest of a text to its embedding. A damaged file counts as empty."""

    def __init__(self, file: CacheFile) -> None:
        import numpy

        self._file = file
        try:
            stored = numpy.load(BytesIO(file.read()), allow_pickle=False)
            self.vectors: dict[str, Any] = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
        except Exception:  # What a damaged archive raises depends on where the damage is.
            self.vectors = {}

    def add(self, vectors: dict[str, Any]) -> None:
        import numpy

        self.vectors |= vectors
        newest, content = list(self.vectors)[-_MOST_VECTORS:], BytesIO()
        numpy.savez(content, keys=numpy.array(newest), vectors=numpy.stack([self.vectors[key] for key in newest]))
        self._file.write(content.getvalue())
