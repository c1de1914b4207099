"""The obstacles that a SKILL.md shows by itself."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from skill_lint.model.hosts.dialects import surrogate_escape
from skill_lint.model.hosts.fields import demands, field_losses
from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.obstacle import Obstacle, of_fault
from skill_lint.model.hosts.readers import CLAUDE_BLOCK, READERS
from skill_lint.syntax.document import Document
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START, Span

# A cause, its reason and its place.
_Fault = tuple[str, str, Span]
_UNEXPLAINED = "the host's parser cannot read the frontmatter"


def content_obstacles(document: Document, hosts: Iterable[Host], behavioural: Collection[str]) -> list[Obstacle]:
    """`behavioural` are the keys whose loss changes what a skill does."""
    faults = list(_faults(document))
    found = [each for host in hosts for each in _against(document, faults, host, behavioural)]
    escape = surrogate_escape(document.text, document.frontmatter.root) if found and document.frontmatter else None
    return [_blamed_on(escape, each) for each in found] if escape else found


def _blamed_on(escape: Span, obstacle: Obstacle) -> Obstacle:
    """A host that tries again takes the whole value for text, and then minds its type."""
    start, end = obstacle.problem.span
    is_unexplained = obstacle.problem.message == _UNEXPLAINED
    if not is_unexplained and not (obstacle.cause == "type" and start <= escape.start < end):
        return obstacle
    reason, remedy = "a character is escaped in two halves, as only JSON allows", "Write the character itself."
    return obstacle._replace(cause="syntax", key="", problem=Problem(reason, escape, remedy))


def _against(document: Document, faults: list[_Fault], host: Host, behavioural: Collection[str]) -> Iterator[Obstacle]:
    source, frontmatter = document.source, document.frontmatter
    if source.fault:
        yield Obstacle(host, "unreadable", "dropped", Problem(source.fault.reason))
        return
    if source.encoding != "utf-8":
        wide = list(of_fault(host, "wide-encoding", "the file is not UTF-8"))
        yield from wide
        if wide:
            return
    elif source.start:
        yield from of_fault(host, "byte-order-mark", "the file starts with a byte order mark")
    if source.text != source.exact:
        yield from of_fault(host, "stray-bytes", "some bytes are not UTF-8")
    obstacles, roots = _read(document, faults, host)
    yield from obstacles
    if (root := next(roots, None)) is None:
        return
    written, folder = frontmatter.root if frontmatter else None, paths.name(paths.parent(document.path))
    unmet = list(demands(root, host, folder))
    if any(each.verdict == "dropped" for each in unmet) and (root := next(roots, None)):
        unmet = list(demands(root, host, folder))
    yield from (_placed(each, written) for each in unmet)
    if written:
        yield from field_losses(written, host, behavioural)
    if host.reader == "claude-code" and (span := _early_end(document)):
        yield Obstacle(host, "early-end", "loss", Problem("the frontmatter ends at its first three hyphens", span))


def _read(document: Document, faults: list[_Fault], host: Host) -> tuple[list[Obstacle], Iterator[Node]]:
    """A fault that the host's facts name is judged by them, and all else by its reader, if it has one."""
    frontmatter = document.frontmatter
    named = [fault for fault in faults if not host.reader or fault[0] in host.faults]
    obstacles = [each for fault in named for each in of_fault(host, *fault)]
    roots = READERS[host.reader](document.text) if host.reader else iter(())
    if first := next(roots, None):
        return obstacles, chain([first], roots)
    if not host.reader or any(host.on_fault(fault[0]) != "older" for fault in named):
        is_found = frontmatter and frontmatter.is_closed and not frontmatter.leading
        return obstacles, iter([frontmatter.root] if frontmatter and is_found else [])
    cause, reason, span = faults[-1] if faults else ("syntax", _UNEXPLAINED, FILE_START)
    return [each._replace(cause=cause) for each in of_fault(host, "unparsed", reason, span)], roots


def _faults(document: Document) -> Iterator[_Fault]:
    source, frontmatter = document.source, document.frontmatter
    if not frontmatter or frontmatter.leading or not frontmatter.is_closed:
        yield "no-frontmatter", "the file does not start with closed frontmatter", FILE_START
        return
    if source.text[frontmatter.span.start + 3] in " \t":
        yield "padded-delimiter", "white space follows the opening `---`", source.line_at(frontmatter.span.start)
    if source.newline == "\r":
        yield "syntax", "the lines end in a bare carriage return", source.line_at(frontmatter.span.start)
    elif frontmatter.has_only_a_colon_fault:
        yield "unquoted-colon", "the description has an unquoted colon", FILE_START
    elif frontmatter.fault or frontmatter.root.has_repeated_keys():
        yield "invalid-yaml", "the frontmatter is not valid YAML", FILE_START


def _placed(obstacle: Obstacle, written: Node | None) -> Obstacle:
    node = written.at(obstacle.key.split(".")) if written else None
    return obstacle._replace(problem=obstacle.problem._replace(span=node.span)) if node else obstacle


def _early_end(document: Document) -> Span | None:
    """The hyphens inside the frontmatter at which Claude Code ends it."""
    frontmatter, block = document.frontmatter, CLAUDE_BLOCK.match(document.text)
    if frontmatter and block and frontmatter.is_closed and block.end() <= frontmatter.content.end:
        return Span(block.end(1), block.end())
    return None
