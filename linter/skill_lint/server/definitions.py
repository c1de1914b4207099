"""Go to the target of a link, or to a skill that is named."""

from lsprotocol import types

from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.server.state import LintState
from skill_lint.syntax.document import Document, span_at
from skill_lint.syntax.files import Markdown, syntax_by_suffix
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.span import FILE_START, Span

_WORD = pattern(r"[\w./#:${}%-]+")
_LAST_LABEL = pattern(r"\[([^\[\]]+)\](?:\[\])?\Z")


def definitions(snapshot: LintState, path: str, position: types.Position) -> list[types.Location]:
    repository, offset = snapshot.repository, snapshot.ruler(path).offset(position)
    written = _link_at(repository.document(path), offset) if snapshot.syntax(path) is Markdown else None
    if written is None:
        word = _word_at(repository, path, offset)
        place = _skill(repository, path, word) or _file(repository, path, word)
    else:
        place = _file(repository, path, written)
    return [snapshot.location(*place)] if place else []


def speaker(repository: Repository, path: str) -> Vertex | None:
    """The skill from whose point of view the names in a file resolve."""
    skills, folder = repository.graph.skills, repository.folder_of(path)
    own = next((vertex for vertex in skills if vertex.path == path), None)
    return own or next((v for v in skills if v.member.skill and v.member.skill.folder == folder), None)


def _link_at(document: Document, offset: int) -> str | None:
    """The innermost link wins: a badge is an image inside a link."""
    around = [link for link in document.links if link.whole.covers(offset)]
    if around:
        return max(around, key=lambda link: link.whole.start).target
    for span in document.reference_links:
        if span.covers(offset) and (label := _LAST_LABEL.search(document.source.slice(span))):
            wanted = label[1].casefold().split()
            defined = (link for link in document.links if link.kind == "definition")
            return next((link.target for link in defined if link.label.casefold().split() == wanted), None)
    return None


def _word_at(repository: Repository, path: str, offset: int) -> str:
    source = repository.source(path)
    words = [Span(*found.span()) for found in _WORD.finditer(source.text, *source.line_at(offset))]
    word = span_at(words, offset) or span_at(words, offset - 1)
    return source.slice(word).rstrip(".:") if word else ""


def _skill(repository: Repository, path: str, name: str) -> tuple[str, Span] | None:
    vertex = repository.graph.resolve(name, speaker(repository, path)) if name else None
    return (vertex.path, vertex.span) if vertex else None


def _file(repository: Repository, path: str, written: str) -> tuple[str, Span] | None:
    if not written:
        return None
    status, file, fragment, *_ = repository.target(path, written)
    if status == "folder":
        inside = (paths.join(file, name) for name in ("SKILL.md", "README.md"))
        return next(((entry, FILE_START) for entry in inside if repository.listing.is_file(entry)), None)
    if status != "file":
        return None
    headings = repository.document(file).headings if fragment and syntax_by_suffix(file) is Markdown else ()
    return file, next((heading.span for heading in headings if heading.anchor == fragment.lower()), FILE_START)
