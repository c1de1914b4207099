"""Find a sentence-embedding model in a folder or on Hugging Face."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from skill_lint.errors import SkillLintError
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import quoted

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_HUB_NAME = pattern(r"\w[\w.-]*/\w[\w.-]*")


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path


def find_model(name: str | None, tell: Callable[[str], None]) -> ModelFiles:
    """The default is never taken for a folder, so a repository cannot supply a model of its own under that name."""
    if name and Path(name).is_dir():
        files = _files(lambda file: path if (path := Path(name, file)).is_file() else None)
        if files is None:
            raise SkillLintError(f"The model folder {quoted(name)} needs {_TOKENIZER} and {' or '.join(_NETWORKS)}.")
        return files
    if name and not _HUB_NAME.fullmatch(name):
        raise SkillLintError(f"{quoted(name)} is neither a folder nor a Hugging Face model, such as {DEFAULT_MODEL}.")
    return _from_hub(name or DEFAULT_MODEL, tell)


def _files(find: Callable[[str], Path | None]) -> ModelFiles | None:
    tokenizer = find(_TOKENIZER)
    network = next(filter(None, map(find, _NETWORKS)), None) if tokenizer else None
    return ModelFiles(tokenizer, network) if tokenizer and network else None


def _from_hub(name: str, tell: Callable[[str], None]) -> ModelFiles:
    """No connection is opened once the model is in Hugging Face's cache."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def cached(file: str) -> Path | None:
        path = try_to_load_from_cache(name, file)
        return Path(path) if isinstance(path, str) else None

    failures: list[Exception] = []

    def downloaded(file: str) -> Path | None:
        tell(f"downloading {file} of {name} from Hugging Face.")
        try:
            return Path(hf_hub_download(name, file))
        except Exception as error:  # The client raises its own errors and those of its HTTP library.
            failures.append(error)
            return None

    try:
        files = _files(cached) or _files(downloaded)
    except ValueError as error:
        raise SkillLintError(f"{quoted(name)} is not a valid model name: {error}") from error
    if files is None:
        reason = " ".join(str(failures[0]).split())
        raise SkillLintError(
            f"The model {quoted(name)} cannot be downloaded: {reason} Pass --model FOLDER to work offline."
        )
    return files
