"""The semantic term: sentence embeddings from an ONNX model. Its libraries come with the `semantic` extra."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from skill_lint.errors import SkillLintError
from skill_lint.queries.cache_file import CacheFile
from skill_lint.resolver.model_files import DEFAULT_MODEL, find_model
from skill_lint.resolver.vectors import VectorCache
from skill_lint.text.wording import counted, quoted

_LIBRARIES = ("numpy", "tokenizers", "onnxruntime", "huggingface_hub")
_MOST_TOKENS = 256
_MOST_CHARACTERS = 4096
_WORTH_TELLING = 100


class OnnxEmbedder:
    """`name` is a folder or a Hugging Face model. Creating one may download it, so only a flag may lead here."""

    def __init__(self, name: str | None, root: Path, tell: Callable[[str], None]) -> None:
        _require_libraries()
        self.name = name or DEFAULT_MODEL
        self._tell = tell
        self._files = find_model(name, tell)
        stamps = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in self._files]
        self._cache = VectorCache(CacheFile(root, "vectors", stamps))

    def similarities(self, query: str, texts: Sequence[str]) -> list[float]:
        """Cosines. The vectors of the skills are kept between runs; those of queries are not."""
        keys = [hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32] for text in texts]
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._cache.vectors}
        if len(missing) >= _WORTH_TELLING:
            self._tell(f"embedding {counted(len(missing), 'description')}; later runs reuse them.")
        if missing:
            self._cache.add({key: self._embed(text) for key, text in missing.items()})
        asked = self._embed(query)
        return [float(self._cache.vectors[key] @ asked) for key in keys]

    def _embed(self, text: str) -> Any:
        """The mean of the tokens' vectors, at length 1. Each text runs alone, so no padding can affect it."""
        import numpy

        try:
            tokenizer, session = self._model
            encoded = tokenizer.encode(text[:_MOST_CHARACTERS].encode(errors="replace").decode())
            given = {
                "input_ids": encoded.ids,
                "attention_mask": encoded.attention_mask,
                "token_type_ids": encoded.type_ids,
            }
            inputs = {each.name: numpy.array([given[each.name]], dtype=numpy.int64) for each in session.get_inputs()}
            outputs = [each.name for each in session.get_outputs()]
            wanted = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
            result = session.run([wanted], inputs)[0][0].astype(numpy.float32)
        except Exception as error:  # Both libraries raise plain exceptions from native code.
            reason = " ".join(str(error).split())
            raise SkillLintError(
                f"{quoted(self.name)} does not work as a sentence-embedding model: {reason}"
            ) from error
        vector = result.mean(axis=0) if result.ndim == 2 else result
        return vector / (numpy.linalg.norm(vector) or 1)

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        session = onnxruntime.InferenceSession(str(self._files.network), providers=["CPUExecutionProvider"])
        return _tokenizer(self._files.tokenizer), session


def _tokenizer(path: Path) -> Any:
    """Padding is turned off in the file's own terms, since the calls for it differ between the library's versions."""
    from tokenizers import Tokenizer

    truncation = {"max_length": _MOST_TOKENS, "strategy": "LongestFirst", "direction": "Right", "stride": 0}
    described = json.loads(path.read_bytes()) | {"padding": None, "truncation": truncation}
    tokenizer = Tokenizer.from_str(json.dumps(described))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def _require_libraries() -> None:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    for library in _LIBRARIES:
        try:
            import_module(library)
        except ImportError as error:
            raise SkillLintError(
                f"--semantic needs the `semantic` extra, and {library} cannot be imported. Install skill-lint again "
                "from its path or git URL with the extra: `pip install '.[semantic]'` in a clone."
            ) from error
