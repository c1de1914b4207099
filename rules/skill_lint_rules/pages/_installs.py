"""The commands with which a page installs a plugin, and why Claude Code 2.1.358 would refuse them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_lint.api import Document, Fact, Problem, Repository, Role, Span, did_you_mean, pattern, quoted
from skill_lint.toolkit import Callables, is_hedged, is_placeholder, known_names, span_at
from skill_lint_rules.links._context import is_in_history
from skill_lint_rules.pages._entries import headings_at
from skill_lint_rules.pages._records import is_of_the_past

_COMMAND = pattern(
    r"(?:claude(?:-code)? ++|/(?=plugins? |install(?:-plugin|-skill)? ++[\w.:-]++[/@]))"
    r"(?P<words>plugin update|/?[a-z][a-z:-]{0,40}+(?: marketplace)?(?: (?:install|add)[a-z-]{0,40}+)?)"
    r"(?: (?:--scope|-s)[ =]\w++)? ++(?P<target>[\w.~/@:+#-]++)(?=[\s`]|\Z)(?P<rest>[^\r\n`]{0,200})"
)
_START = pattern(r"[ \t>$]*+")
_ABOUT_INSTALLING = pattern(r"(?=.*(?:plugin|skill)).*(?:install|add).*|plugin update|install")
_ON_GITHUB = pattern(r"(?:[a-z+]++://(?:www\.)?github\.com/|git@github\.com:|github:)?([\w-]++/[\w.-]+?)(?:\.git)?/?")
_FILE_PAGE = pattern(r"https://github\.com/[^/]++/[^/]++/blob/")
_WORD = pattern(r"[A-Za-z]++")
_INSTALL, _UPDATE, _ADD = "plugin install", "plugin update", "plugin marketplace add"
_OPTION = pattern(
    r"(?:/plugins? install|claude plugins? (?:install|update|marketplace add)(?: ++[\w.~/@:=,\"-]++){0,6}?) ++"
    r"(--(?!(?:accept-command|claudeai|config|help|json|marketplace|scope|sparse|yes)\b)[a-z][a-z-]*+)"
)
_MARKETPLACE_FILE = ".claude-plugin/marketplace.json"
_FRONT = "README.md"
_REACH = 600


class Install(NamedTuple):
    """`words` are those before the `target`. It is typed in a shell, or else in a session."""

    words: str
    target: str
    span: Span
    is_in_shell: bool
    is_beside_other_host: bool
    is_unknown_option: bool


def _find_installs(document: Document) -> Iterator[Install]:
    text = document.text
    for found in _COMMAND.finditer(text):
        words, start = found["words"].removeprefix("/").replace("plugins ", "plugin "), found.start()
        option = _OPTION.match(text, start)
        if not _ABOUT_INSTALLING.fullmatch(words) or "--marketplace" in f"{found['target']} {found['rest']}":
            continue
        is_code = text.endswith("`", 0, start) or _START.fullmatch(text, document.source.line_at(start).start, start)
        span, is_in_shell = Span(*(option.span(1) if option else found.span("target"))), text[start] != "/"
        # `claude install` installs Claude Code itself.
        if is_code and (words, is_in_shell) != ("install", True) and not span_at(document.comments, start):
            target = document.source.slice(span)
            yield Install(words, target, span, is_in_shell, _is_beside_other_host(document, start), bool(option))


def _is_beside_other_host(document: Document, offset: int) -> bool:
    """Other hosts have a `/plugin` too, with other rules."""
    section = document.section_at(offset)
    before = document.text[max(offset - _REACH, section.body.start if section else 0) : offset]
    words = _WORD.findall(" ".join((*headings_at(document, offset), before)).lower())
    return not known_names("other-hosts").isdisjoint(words)


def _installs(document: Document) -> list[Install]:
    text, found = document.text, _find_installs(document)
    installs = [each for each in found if not is_hedged(text, each.span) and not is_in_history(text, each.span.start)]
    return installs if installs and not is_of_the_past(document) else []


INSTALLS = Fact("pages/installs", (Role.PAGE, Role.MEMORY), _installs)


class Offer:
    """What the repository has to install, and where it lives. Ask through `repository.derived`."""

    def __init__(self, repository: Repository) -> None:
        self.markets: dict[str, set[str]] = {}
        self.has_marketplace = repository.listing.status(_MARKETPLACE_FILE) != "missing"
        described = [repository.data("package.json").root] if repository.listing.is_file("package.json") else []
        for registry in repository.registries:
            if registry.kind == "marketplace" and registry.root and (own := registry.root.text("name")):
                self.markets.setdefault(own, set()).update(entry.name for entry in registry.entries)
            described += (entry.place.node for entry in registry.entries if registry.kind == "plugin" or entry.source)
        nodes = [node for node in described if node]
        links = (node.get(key) for node in nodes for key in ("repository", "homepage"))
        self.addresses = {address_of(link.string or link.text("url") or "") for link in links if link} - {""}
        self._names = {(node.text("name") or "").lower() for node in nodes} | set(map(str.lower, self.markets))
        self.front = _sources(repository.fact(INSTALLS, _FRONT)) if repository.role(_FRONT) is Role.PAGE else []
        # The marketplace of a lone plugin is often for development only. One of several is what its README adds.
        if not self.addresses and self.has_marketplace and any(len(each) > 1 for each in self.markets.values()):
            self.addresses = set(map(address_of, self.front[:1])) - {""}

    def is_here(self, source: str) -> bool:
        """Where nothing gives an address, the repository is known by its name."""
        address = address_of(source)
        return address in self.addresses if self.addresses else bool(address) and _last(address) in self._names

    def home_of(self, plugin: str) -> str | None:
        return next((market for market, plugins in self.markets.items() if plugin in plugins), None)


def _sources(installs: Sequence[Install]) -> list[str]:
    """The marketplaces that are added, other than from a folder."""
    return [each.target for each in installs if each.words == _ADD and not each.target.startswith((".", "/", "~"))]


def refusals(repository: Repository, installs: Sequence[Install]) -> Iterator[Problem]:
    offer = repository.derived(Offer)
    adds_no_other = all(map(offer.is_here, (*offer.front, *_sources(installs))))
    for before, install in zip((None, *installs), installs, strict=False):
        if not install.is_in_shell and install.words in repository.derived(Callables).by_name:
            continue
        is_next = before and before.words == _ADD and install.span.start - before.span.end < _REACH
        follows_ours = bool(before and is_next and offer.is_here(before.target))
        if found := _wrong_form(offer, install) or _wrong_name(offer, install, follows_ours, adds_no_other):
            yield Problem(found[0], install.span, found[1])


def _wrong_form(offer: Offer, install: Install) -> tuple[str, str] | None:
    target, plugin = quoted(install.target), install.target.partition("@")[0]
    advice = f"Write `{_ADD} SOURCE`, and then `{_INSTALL} PLUGIN@MARKETPLACE`."
    if install.is_beside_other_host and not install.is_in_shell:
        return None
    if install.words not in (_INSTALL, _UPDATE, _ADD, "plugin uninstall"):
        return f"Claude Code has no command {quoted(install.words)}, so {target} is not installed.", advice
    if install.is_unknown_option:
        return f"`{install.words}` has no option {target}, so it fails.", advice
    if install.words == _INSTALL and ("/" in install.target or install.target == "."):
        if home := offer.home_of(plugin):
            return f"A marketplace is known by its name, so {target} is not found.", _write(plugin, home)
        return f"Claude Code installs a plugin by its name and not by its place, so {target} is not found.", advice
    if install.words == _ADD and _FILE_PAGE.match(install.target):
        return (
            f"{target} is a web page, so it cannot be added as a marketplace.",
            "Give the repository as `OWNER/NAME`.",
        )
    if install.words == _ADD and not offer.has_marketplace and offer.is_here(install.target):
        fault = f"This repository has no `{_MARKETPLACE_FILE}`, so {target} cannot be added as a marketplace."
        return fault, "Add that file, or name the marketplace that lists the plugin."
    return None


def _wrong_name(offer: Offer, install: Install, follows_ours: bool, adds_no_other: bool) -> tuple[str, str] | None:
    """A plugin may be in other marketplaces too, so a name is wrong only where it is meant for this one.

    Claude Code minds the case of both names.
    """
    plugin, _, market = install.target.rstrip(".").partition("@")
    if install.words not in (_INSTALL, _UPDATE) or "/" in install.target:
        return None
    if _is_slot(plugin):
        return None
    home = offer.home_of(plugin)
    if follows_ours and not home and len(offer.markets) == 1 and market in ("", plugin, *map(_last, offer.addresses)):
        [market] = offer.markets
    if market in offer.markets and plugin not in offer.markets[market] and not plugin.startswith("-"):
        advice = did_you_mean(plugin, offer.markets[market]) or "Correct the name, or remove it."
        return f"The marketplace {quoted(market)} lists no {quoted(plugin)}, so it is not found.", advice
    is_alone = adds_no_other and not install.is_beside_other_host and not _is_slot(market)
    is_meant = follows_ours or is_alone or market.lower() in (plugin.lower(), *map(_last, offer.addresses))
    if home and is_meant and market not in ("", *offer.markets, *known_names("marketplaces")):
        fault = f"The marketplace here is called {quoted(home)}, so {quoted(install.target)} is not found."
        return fault, _write(plugin, home)
    return None


def _is_slot(name: str) -> bool:
    name = name.lower()
    return name.startswith("your-") or is_placeholder(name.replace("plugin", "skill").replace("marketplace", "skill"))


def _write(plugin: str, market: str) -> str:
    return f"Write {quoted(f'{plugin}@{market}')}."


def address_of(source: str) -> str:
    """As `owner/name`."""
    found = _ON_GITHUB.fullmatch(source[:200].lower().partition("#")[0].partition("/tree/")[0])
    return found[1] if found else ""


def _last(address: str) -> str:
    return address.partition("/")[2]
