"""The flags that turn the resolver's semantic term on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import together
from skill_lint.resolver.model_files import DEFAULT_MODEL
from skill_lint.resolver.ranking import Embedder

# These can start a download, so no setting or environment variable stands in for them.
semantic_options: Callable[[Any], Any] = together(
    click.option(
        "--semantic",
        is_flag=True,
        help="Also match by meaning. Needs the `semantic` extra, and downloads the model once.",
    ),
    click.option(
        "--model",
        metavar="NAME_OR_FOLDER",
        help=f"The ONNX sentence-embedding model. Implies --semantic.  [default: {DEFAULT_MODEL}]",
    ),
)


@dataclass(frozen=True, kw_only=True)
class SemanticOptions:
    semantic: bool
    model: str | None

    def embedder(self, root: Path) -> Embedder | None:
        if not self.semantic and not self.model:
            return None
        from skill_lint.resolver.semantic import OnnxEmbedder

        return OnnxEmbedder(self.model, root, console.tell)
