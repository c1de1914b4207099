"""One lint of one root, in the client's terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from skill_lint.engine.findings import LintResult, LocatedFinding
from skill_lint.engine.linter import Linter
from skill_lint.kinds.table import syntax_of
from skill_lint.server.buffers import Buffer
from skill_lint.server.positions import PositionMapper
from skill_lint.syntax.files import Syntax
from skill_lint.text.problem import Edit
from skill_lint.text.source import BOM
from skill_lint.text.span import Span
from skill_lint.text.terminal import printable

SOURCE = "skill-lint"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}


class LintState:
    """`buffers` and `overlay` go by the path from the root. `client_root` is the root as the client spells it."""

    def __init__(
        self,
        linter: Linter,
        outcome: LintResult,
        buffers: Mapping[str, Buffer],
        overlay: Mapping[str, bytes],
        client_root: Path,
        codec: PositionCodec,
    ) -> None:
        self.linter = linter
        self.repository = outcome.repository
        self._inventory = outcome.inventory
        self.buffers = buffers
        self.overlay = overlay
        self._client_root = client_root
        self._codec = codec
        self.findings: dict[str, list[LocatedFinding]] = defaultdict(list)
        for finding in outcome.findings:
            self.findings[finding.location.path].append(finding)

    def syntax(self, path: str) -> Syntax:
        return syntax_of(path, self._inventory)

    def uri(self, path: str) -> str:
        buffer = self.buffers.get(path)
        return buffer.uri if buffer else str(from_fs_path(str(self._client_root / path)))

    def ruler(self, path: str) -> PositionMapper:
        buffer = self.buffers.get(path)
        shows_mark = buffer is not None and buffer.text.startswith(BOM)
        return PositionMapper(self.repository.source(path), self._codec, shows_mark=shows_mark)

    def location(self, path: str, span: Span) -> types.Location:
        return types.Location(self.uri(path), self.ruler(path).range(span))

    def diagnostic(self, finding: LocatedFinding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(self.location(place.path, place.span), printable(message))
            for place, message in finding.related
        ]
        return types.Diagnostic(
            range=self.ruler(finding.location.path).range(finding.location.span),
            message="\n".join(map(printable, filter(None, (finding.message, finding.help)))),
            severity=_SEVERITIES[finding.severity],
            code=finding.rule,
            source=SOURCE,
            related_information=related or None,
        )

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit | None:
        """None where the client could not make the edits exactly: it cannot reach a hidden mark or a stray byte."""
        changes: dict[str, list[types.TextEdit]] = {}
        for span, text, path in edits:
            ruler, source = self.ruler(path), self.repository.source(path)
            if span.start < ruler.first_offset or source.text != source.exact:
                return None
            changes.setdefault(self.uri(path), []).append(types.TextEdit(ruler.range(span), text))
        return types.WorkspaceEdit(changes=changes) if changes else None


def client_root_of(root: Path, buffers: Mapping[str, Buffer]) -> Path:
    """A project that was opened through a symlink keeps that spelling, or its files would open twice."""
    for path, buffer in buffers.items():
        written, parts = Path(to_fs_path(buffer.uri) or ""), Path(path).parts
        if written.parts[-len(parts) :] == parts and (folder := written.parents[len(parts) - 1]).resolve() == root:
            return folder
    return root
