"""Each document's local links and anchors, and where the links lead."""

from typing import NamedTuple

from skill_lint.api import ALL_ROLES, Document, Fact, Repository, Span, pattern, quoted
from skill_lint.toolkit import SURROUNDING_ROLES, LinkTarget, is_external, is_machine_path, normalize, paths, span_at
from skill_lint_rules._fences import is_garbled, troubles
from skill_lint_rules.links._context import embedded_pages, is_in_form

# As Pandoc, MkDocs, kramdown, MDX and Nextra write it.
_CUSTOM_ID = pattern(r"(?:\{:? ?#|\{/\*? ?#?|\[#)([\w\ufe0f-]+) ?(?:\*?/)?[}\]]$")
# `[Step 1]: [Description]` and `[Name]: Ada` are labelled lines that happen to parse as definitions.
_LOOKS_LIKE_TARGET = pattern(r"^#|/|\.\w{1,5}(?:#|$)")
_SEPARATOR = pattern(r"\\(?![()\[\]<>#*&])|%5[cC]")


class LocalLink(NamedTuple):
    """`written` is the target's source text, and `span` its place. `is_in_form`: there are slots round it.

    `is_embedded`: it is part of a page that the agent is to write, or may be, between two broken fences.
    """

    target: str
    written: str
    span: Span
    is_in_form: bool
    is_embedded: bool

    @property
    def address(self) -> Span:
        """The place of the part before any query or fragment."""
        return Span(self.span.start, self.span.start + len(self.written.partition("#")[0].partition("?")[0]))


class Followed(NamedTuple):
    """`slashed` is set if the link resolves only once its backslashes are turned round."""

    path: str
    link: LocalLink
    target: LinkTarget
    slashed: str = ""


def _local_links(document: Document) -> list[LocalLink]:
    links = [
        link
        for link in document.links
        if link.target
        and not is_external(link.target)
        and not is_machine_path(document.source.slice(link.span))
        and (link.kind != "definition" or (_LOOKS_LIKE_TARGET.search(link.target) and link.label[0] != "^"))
        and not is_garbled(document, link.span.start)
    ]
    pages, broken = (embedded_pages(document), troubles(document)) if links else ([], ())
    # A sample that one broken fence has turned inside out may stay so until a later one.
    unsettled = Span(broken[0].garbled.start, broken[-1].garbled.end) if broken else Span(0, 0)
    return [
        LocalLink(
            link.target,
            document.source.slice(link.span),
            link.span,
            is_in_form(document, link.span),
            span_at(pages, link.span.start) is not None or unsettled.covers(link.span.start),
        )
        for link in links
    ]


def _anchors(document: Document) -> str:
    """One string, an anchor on each line: nearly all of them are cached and never looked at."""
    custom = (
        found[1] for h in document.headings if h.text.endswith(("}", "]")) and (found := _CUSTOM_ID.search(h.text))
    )
    return "\n".join((*(heading.anchor for heading in document.headings), *document.html_anchors, *custom))


_ROLES = ALL_ROLES | SURROUNDING_ROLES
LINKS = Fact("links/local", _ROLES, _local_links)
ANCHORS = Fact("links/anchors", _ROLES, _anchors)


def followed_links(repository: Repository) -> list[Followed]:
    files = repository.files(_ROLES)
    return [_follow(repository, path, link) for path in files for link in repository.fact(LINKS, path)]


def _follow(repository: Repository, path: str, link: LocalLink) -> Followed:
    """The links of a symlinked file start at its real place."""
    real = repository.listing.resolve(path)
    target = repository.target(real, link.target)
    if target.status == "missing" and _SEPARATOR.search(link.written):
        slashed = _SEPARATOR.sub("/", link.written)
        turned = repository.target(real, slashed)
        return Followed(path, link, turned, slashed if turned.status in ("file", "folder") else "")
    return Followed(path, link, target)


def true_case(repository: Repository, target: LinkTarget) -> str | None:
    """A missing target's relative path as the disk spells it, if case is all that is wrong."""
    for base in target.bases:
        if found := repository.listing.with_true_case(paths.join(base, target.relative)):
            dot = "./" if target.relative.startswith("./") else ""
            return dot + paths.relative(found, base) + "/" * target.relative.endswith("/")
    return None


def spelt_otherwise(target: LinkTarget, actual: str) -> str:
    """Two Unicode forms of one accent look the same, so that cause is named."""
    if normalize("NFC", target.relative) == normalize("NFC", actual):
        return "has its accents in another Unicode form on disk"
    return f"is spelt {quoted(actual)} on disk"


def as_target(path: str) -> str:
    """A path in a form that is valid as any kind of link target."""
    return "".join(f"%{ord(letter):02X}" if letter in " ()<>%#?\"'|\\&" else letter for letter in path)
