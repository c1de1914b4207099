"""Complete frontmatter keys and the names of skills."""

from lsprotocol import types

import skill_lint_schemas
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.repository import Repository
from skill_lint.model.roles import ENTRY_ROLES, HARNESS_ROLES, Role
from skill_lint.server.definitions import speaker
from skill_lint.server.state import LintState
from skill_lint.syntax.document import span_at
from skill_lint.syntax.frontmatter import Frontmatter
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_KEY = pattern(r"[\w-]*")
_NAME = pattern(r"[\w:-]*")
_OPEN_CALL = pattern(r"""\bSkill\(\s{0,8}(?:skill\s?[=:]\s?)?["']\Z""")
_NAMING_KEYS = "dependencies|depends|depends_on|requires|skills|sub_skills|fallback_skill"
# After such a key on its line, or in an item of the block list below it.
_OPEN_LIST = pattern(rf"""\b(?:{_NAMING_KEYS})["']?:(?:[ \t][^\r\n]*|(?:[ \t]*+[\r\n]\s*+-[ \t][^\r\n]*+)++)\Z""")
_LOOK_BEHIND = 1000


def completions(snapshot: LintState, path: str, position: types.Position) -> list[types.CompletionItem]:
    repository, ruler = snapshot.repository, snapshot.ruler(path)
    source, offset = repository.source(path), ruler.offset(position)
    line = source.line_at(offset)
    document = repository.document(path) if repository.role(path) else None
    header = document.frontmatter if document else None
    in_header = header is not None and header.content.start <= offset < header.content.end + (not header.is_closed)
    if header and in_header and _KEY.fullmatch(source.text, line.start, offset):
        key = Span(line.start, _end_of_word(source.text, offset))
        colon = "" if source.text.startswith(":", key.end) else ": "
        offered = _keys(repository, path, header, key)
        kind, replaced = types.CompletionItemKind.Property, key
    else:
        typed = _NAME.match(source.text[line.start : offset][::-1])
        start = offset - len(typed[0] if typed else "")
        before = source.text[max(start - _LOOK_BEHIND, 0) : start]
        if in_header or not document:
            wants_name = bool(_OPEN_LIST.search(before))
        else:
            opens_code = before.endswith("`") and source.text.count("`", line.start, start) % 2 == 1
            in_fence = span_at([fence.span for fence in document.fences], offset)
            wants_name = bool(_OPEN_CALL.search(before)) or (opens_code and not in_fence)
        offered = _skills(repository, path) if wants_name else {}
        kind, replaced, colon = types.CompletionItemKind.Module, Span(start, _end_of_word(source.text, offset)), ""
    place = ruler.range(replaced)
    return [
        types.CompletionItem(
            name, kind=kind, documentation=about or None, text_edit=types.TextEdit(place, name + colon)
        )
        for name, about in offered.items()
    ]


def _end_of_word(text: str, offset: int) -> int:
    rest = _KEY.match(text, offset)
    return rest.end() if rest else offset


def _keys(repository: Repository, path: str, header: Frontmatter, typed: Span) -> dict[str, str]:
    """The keys that the file does not have yet. With targets, a skill is offered those that one of them reads."""
    role = repository.role(path)
    if role not in ENTRY_ROLES:
        return {}
    kind = "harness" if role in HARNESS_ROLES else "subagent" if role is Role.SUBAGENT else "skill"
    known = {key: facts["description"] for key, facts in skill_lint_schemas.load("fields.json")[kind].items()}
    if role is Role.SKILL:
        hosts = hosts_for(repository.settings).considered
        known = {key: known.get(key, "") for host in hosts for key in ("name", "description", *host.fields)}
    present = {key.raw for key, _ in header.root.pairs if key.span.start != typed.start}
    return {key: about for key, about in known.items() if key not in present}


def _skills(repository: Repository, path: str) -> dict[str, str]:
    """The names that resolve from this file, less its own."""
    graph, origin = repository.graph, speaker(repository, path)
    return {
        vertex.name: vertex.member.skill.description if vertex.member.skill else ""
        for vertex in graph.skills
        if vertex.name and not (vertex.member.skill and vertex.path == path)
        if graph.resolve(vertex.name, origin) is vertex
    }
