"""Manifests and marketplaces on which a host may disagree with its documentation. Each changes one sound plugin."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from .probe import Kind, Link, Probe

ABSENT = object()
SKILL = "---\nname: hitch\ndescription: Ties knots.\n---\nBody text.\n"
AGENT = "---\nname: rigger\ndescription: Rigs.\n---\nBody text.\n"
HOOKS = {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}
# The one skill that must arrive, and something for each kind of path to point at.
CONTENT = {
    "skills/hitch/SKILL.md": SKILL,
    "more/bend/SKILL.md": SKILL.replace("hitch", "bend"),
    "parts/rigger.md": AGENT,
    "parts/notes.txt": "Notes.\n",
    "config/hooks.json": json.dumps({"hooks": HOOKS}),
    "config/mcpServers.json": json.dumps({"mcpServers": {}}),
    "config/lspServers.json": "{}",
    "config/apps.json": json.dumps({"apps": {}}),
}
TYPES = {"text": "word", "empty": "", "null": None, "number": 7, "true": True, "list": [], "numbers": [7], "map": {}}
NAMES = {
    "absent": ABSENT,
    "capital": "Knots",
    "space": "rope knots",
    "underscore": "rope_knots",
    "dot": "rope.knots",
    "slash": "rope/knots",
    "at": "rope@knots",
    "colon": "rope:knots",
    "plus": "rope+knots",
    "accent": "nœuds",
    "first-hyphen": "-knots",
    "first-dot": ".knots",
    "two-dots": "rope..knots",
    "claude": "claude-knots",
    "long": "a" * 130,
    **{f"is-{kind}": value for kind, value in TYPES.items()},
}
PATHS = {
    "skills": "more",
    "commands": "parts/rigger.md",
    "agents": "parts/rigger.md",
    "outputStyles": "parts/rigger.md",
    "hooks": "config/hooks.json",
    "mcpServers": "config/mcpServers.json",
    "lspServers": "config/lspServers.json",
}
SYNTAX = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "comment": lambda text: "// note\n" + text,
    "trailing-comma": lambda text: text[:-2] + ",\n}",
    "name-twice": lambda text: '{"name": "other",' + text[1:],
    "other-twice": lambda text: '{"x": 1, "x": 2,' + text[1:],
    "latin": lambda text: '{"description": "n\udce6uds",' + text[1:],
    "utf-16": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "empty": lambda _: "",
    "is-list": lambda text: f"[{text}]",
}
SOURCES = {
    "absent": ABSENT,
    "last-slash": "./plugins/knots/",
    "no-dot": "plugins/knots",
    "bare": "knots",
    "missing": "./plugins/ropes",
    "case": "./plugins/Knots",
    "file": "./plugins/knots/parts/notes.txt",
    "through-parent": "./plugins/../plugins/knots",
    "parent": "../knots",
    "absolute": "/plugins/knots",
    "backslash": ".\\plugins\\knots",
    "two-slashes": "./plugins//knots",
    "inner-dot": "./plugins/./knots",
    "shorthand": "github:harbour/knots",
    "address": "https://example.invalid/knots.git",
    "local": {"source": "local", "path": "./plugins/knots"},
    "local-no-dot": {"source": "local", "path": "plugins/knots"},
    "local-no-path": {"source": "local"},
    "no-kind": {"path": "./plugins/knots"},
    "directory": {"source": "directory", "path": "./plugins/knots"},
    **{f"is-{kind}": value for kind, value in TYPES.items()},
}
URL = "https://example.invalid/knots.git"
REMOTE_SOURCES = {
    "github": {"source": "github", "repo": "harbour/knots"},
    "github-no-repo": {"source": "github"},
    "github-sha": {"source": "github", "repo": "harbour/knots", "ref": "main", "sha": "a" * 40},
    "github-short-sha": {"source": "github", "repo": "harbour/knots", "sha": "abc1234"},
    "github-capital-sha": {"source": "github", "repo": "harbour/knots", "sha": "A" * 40},
    "url": {"source": "url", "url": URL},
    "url-path": {"source": "url", "url": URL, "path": "plugins/knots"},
    "url-no-url": {"source": "url"},
    "url-ref-number": {"source": "url", "url": URL, "ref": 7},
    "subdir": {"source": "git-subdir", "url": URL, "path": "plugins/knots"},
    "subdir-no-path": {"source": "git-subdir", "url": URL},
    "subdir-empty-path": {"source": "git-subdir", "url": URL, "path": ""},
    "git": {"source": "git", "url": URL},
    "npm": {"source": "npm", "package": "knots"},
    "npm-no-package": {"source": "npm"},
    "pip": {"source": "pip", "package": "knots"},
    "archive": {"source": "archive", "url": "https://example.invalid/knots.zip"},
    "archive-http": {"source": "archive", "url": "http://example.invalid/knots.zip"},
    "archive-short-digest": {"source": "archive", "url": "https://example.invalid/knots.zip", "sha256": "abc"},
}
OPTION = {"type": "string", "title": "Key", "description": "A key."}
CLAUDE_FIELDS = [
    "version",
    "description",
    "author",
    "homepage",
    "repository",
    "license",
    "keywords",
    "displayName",
    "defaultEnabled",
    "metadata",
    "experimental",
    "userConfig",
    "channels",
    "dependencies",
    "settings",
    "$schema",
    "icon",
    "workflows",
]
CLAUDE_MANIFESTS = {
    "sound": {},
    "unknown-key": {"colour": "red"},
    "version-short": {"version": "1.0"},
    "author-no-name": {"author": {"email": "a@example.invalid"}},
    "repository-map": {"repository": {"type": "git", "url": URL}},
    "skills-dot": {"skills": "."},
    "skills-root": {"skills": "./"},
    "skills-one": {"skills": ["./more/bend"]},
    "skills-own-file": {"skills": ["./more/bend/SKILL.md"]},
    "skills-maps": {"skills": [{"name": "bend", "path": "./more/bend"}]},
    "commands-map": {"commands": {"rig": {"source": "./parts/rigger.md"}}},
    "commands-map-content": {"commands": {"rig": {"content": "Rig it."}}},
    "commands-map-both": {"commands": {"rig": {"source": "./parts/rigger.md", "content": "Rig it."}}},
    "commands-map-neither": {"commands": {"rig": {"description": "Rigs."}}},
    "commands-map-text": {"commands": {"rig": "./parts/rigger.md"}},
    "commands-map-missing": {"commands": {"rig": {"source": "./parts/gone.md"}}},
    "commands-maps": {"commands": [{"name": "rig", "source": "./parts/rigger.md"}]},
    "hooks-inline": {"hooks": HOOKS},
    "hooks-inline-list": {"hooks": [HOOKS]},
    "servers-inline": {"mcpServers": {"tides": {"command": "true"}}},
    "option": {"userConfig": {"key": OPTION}},
    "option-no-title": {"userConfig": {"key": {**OPTION, "title": ABSENT}}},
    "option-no-type": {"userConfig": {"key": {**OPTION, "type": ABSENT}}},
    "option-no-description": {"userConfig": {"key": {**OPTION, "description": ABSENT}}},
    "option-integer": {"userConfig": {"key": {**OPTION, "type": "integer"}}},
    "option-unknown-key": {"userConfig": {"key": {**OPTION, "colour": "red"}}},
    "option-hyphen": {"userConfig": {"api-key": OPTION}},
    "option-default-map": {"userConfig": {"key": {**OPTION, "default": {}}}},
    "option-options": {"userConfig": {"key": {**OPTION, "options": ["a", "b"], "default": "a"}}},
    "channel-no-server": {"channels": [{}]},
    "dependencies-npm": {"dependencies": {"left-pad": "^1.0.0"}},
    "dependencies-no-name": {"dependencies": [{"version": "^1.0.0"}]},
}
CLAUDE_ENTRIES = {
    "other-name": {"name": "ropes"},
    "unknown-key": {"colour": "red"},
    "version-differs": {"version": "2.0.0"},
    "skills-missing": {"skills": ["./gone"]},
    "skills-no-dot": {"skills": ["more/bend"]},
    "agents-folder": {"agents": ["./parts"]},
    "hooks-path": {"hooks": "./config/hooks.json"},
    "hooks-inline": {"hooks": HOOKS},
}
RESERVED = [
    "agent-skills",
    "claude-code-plugins",
    "claude-plugins-official",
    "anthropic-plugins",
    "knowledge-work-plugins",
    "life-sciences",
    "healthcare",
    "claude-community",
    "first-party-plugins",
    "anthropic-tools",
    "claude-official",
    "official-claude-tools",
    "claude-plugins",
    "claude-code-skills",
    "anthropic",
    "inline",
    "builtin",
    "skills-dir",
    "org",
    "unknown",
    "npm",
    "github",
    "Agent-Skills",
]
CODEX_INTERFACE = [
    "displayName",
    "shortDescription",
    "category",
    "capabilities",
    "websiteURL",
    "defaultPrompt",
    "logo",
    "screenshots",
]


def dumped(value: Any) -> str:
    def pruned(each: Any) -> Any:
        if isinstance(each, dict):
            return {key: pruned(inner) for key, inner in each.items() if inner is not ABSENT}
        return [pruned(inner) for inner in each] if isinstance(each, list) else each

    return json.dumps(pruned(value), indent=1, ensure_ascii=False)


def typed(fields: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    for field in fields:
        yield from ((f"{field.strip('$')}-is-{kind}", {field: value}) for kind, value in TYPES.items())


def path_forms(key: str, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    folder, _, name = path.rpartition("/")
    forms = {
        "sound": f"./{path}",
        "in-list": [f"./{path}"],
        "no-dot": path,
        "missing": f"./{folder}/gone-{name}".replace("//", "/"),
        "case": f"./{path[0].upper()}{path[1:]}",
        "folder": "./parts",
        "text-file": "./parts/notes.txt",
        "through-parent": f"./parts/../{path}",
        "parent": f"./../{path}",
        "absolute": f"/{path}",
        "backslash": "./" + (path if folder else "more/bend").replace("/", "\\"),
        "wildcard": f"./{folder or path}/*{name[name.find('.') :] if folder else ''}",
        "variable": "${CLAUDE_PLUGIN_ROOT}/" + path,
    }
    yield from ((f"{key}-{form}", {key: value}) for form, value in forms.items())


def plugin(
    kind: Kind,
    name: str,
    manifest: Mapping[str, Any] | None = {},
    entry: Mapping[str, Any] = {},
    market: Mapping[str, Any] = {},
    files: Mapping[str, str | bytes | Link] = {},
    home: str = "plugins/knots/",
) -> Probe:
    """A marketplace with one plugin at `home`. A Claude Code manifest is probed alone, at the top."""
    family = kind.partition("-")[0]
    home, own = ("", f"knots-{name.lower()}") if kind == "claude-plugin" else (home, "knots")
    written: dict[str, Any] = {home + path: text for path, text in CONTENT.items()}
    if manifest is not None:
        written[f"{home}.{family}-plugin/plugin.json"] = dumped({"name": own, "version": "1.0.0", **manifest})
    listed = {"name": "knots", "source": f"./{home}".removesuffix("/") if home else "./", **entry}
    if kind != "claude-plugin":
        path = ".claude-plugin/marketplace.json" if family == "claude" else ".agents/plugins/marketplace.json"
        written[path] = dumped({"name": "harbour", "owner": {"name": "Harbour"}, "plugins": [listed], **market})
    return Probe(kind, name, written | dict(files), listed["name"] if isinstance(listed["name"], str) else "knots")


def damaged(kind: Kind) -> Iterator[Probe]:
    for name, change in SYNTAX.items():
        sound = extension(f"syntax-{name}", {}) if kind == "gemini-extension" else plugin(kind, f"syntax-{name}")
        path = next(path for path in sound.files if path.endswith(f"{kind.partition('-')[2]}.json"))
        yield sound._replace(files={**sound.files, path: change(sound.files[path])})


def _claude_manifests() -> Iterator[Probe]:
    forms = (form for key, path in PATHS.items() for form in path_forms(key, path))
    for name, manifest in (*CLAUDE_MANIFESTS.items(), *typed([*CLAUDE_FIELDS, *PATHS]), *forms):
        yield plugin("claude-plugin", name, manifest)
    yield from (plugin("claude-plugin", f"name-{kind}", {"name": name}) for kind, name in NAMES.items())
    default = {"hooks/hooks.json": CONTENT["config/hooks.json"]}
    yield plugin("claude-plugin", "hooks-default", {"hooks": "./hooks/hooks.json"}, files=default)


def _marketplaces(kind: Kind, top_fields: list[str], entry_fields: list[str]) -> Iterator[Probe]:
    yield plugin(kind, "sound")
    yield plugin(kind, "no-manifest", None)
    yield from (plugin(kind, f"top-{n}", entry={"source": s}, home="") for n, s in (("slash", "./"), ("dot", ".")))
    yield from (plugin(kind, f"name-{n}", market={"name": name}) for n, name in NAMES.items())
    yield from (plugin(kind, f"entry-name-{n}", {"name": "knots"}, {"name": name}) for n, name in NAMES.items())
    yield from (plugin(kind, f"source-{n}", entry={"source": source}) for n, source in SOURCES.items())
    for name, source in REMOTE_SOURCES.items():
        yield plugin(kind, f"source-{name}", entry={"source": source})._replace(is_remote=True)
    yield from (plugin(kind, name, market=market) for name, market in typed(top_fields))
    yield from (plugin(kind, f"entry-{name}", entry=entry) for name, entry in typed(entry_fields))
    yield from (plugin(kind, f"no-{key}", market={key: ABSENT}) for key in ("owner", "plugins"))
    yield plugin(kind, "entry-twice", market={"plugins": [{"name": "knots", "source": "./plugins/knots"}] * 2})


def _claude_marketplaces() -> Iterator[Probe]:
    kind: Kind = "claude-marketplace"
    top = ["owner", "version", "description", "metadata"]
    yield from _marketplaces(kind, top, ["strict", "category", "tags", "version", "description", "author", "keywords"])
    yield from (plugin(kind, f"reserved-{name}", market={"name": name}) for name in RESERVED)
    yield from (plugin(kind, f"entry-{name}", entry=entry) for name, entry in CLAUDE_ENTRIES.items())
    for root in ("./plugins", "plugins", "./plugins/", "../plugins"):
        for source in ("knots", "./knots", "./plugins/knots", "plugins/knots"):
            market = {"metadata": {"pluginRoot": root}}
            yield plugin(kind, f"root-{root}-source-{source}".replace("/", "_"), {}, {"source": source}, market)
    parts = {"none": {}, "skills": {"skills": ["./more"]}, "hooks": {"hooks": HOOKS}, "servers": {"mcpServers": {}}}
    for own, entry in parts.items():
        for other, manifest in {"absent": None, "bare": {}, "skills": parts["skills"]}.items():
            yield plugin(kind, f"lax-entry-{own}-manifest-{other}", manifest, {"strict": False, **entry})


def _codex_manifests() -> Iterator[Probe]:
    kind: Kind = "codex-plugin"
    fields = [
        "version",
        "description",
        "author",
        "keywords",
        "homepage",
        "license",
        "skills",
        "hooks",
        "mcpServers",
        "apps",
        "interface",
    ]
    keys = {"skills": "skills", "hooks": "config/hooks.json", "apps": "config/apps.json"}
    forms = (form for key, path in keys.items() for form in path_forms(key, path))
    yield from (plugin(kind, name, manifest) for name, manifest in (*typed(fields), *forms))
    yield from (plugin(kind, f"interface-{name}", {"interface": shown}) for name, shown in typed(CODEX_INTERFACE))
    for name, value in NAMES.items():
        yield plugin(kind, f"name-{name}", {"name": value}, {"name": value} if value and isinstance(value, str) else {})
    for number, version in enumerate(("1.0", "v1", "1.0.0+b7", "1.0 beta", "1/0", "..", " 1.0.0 ", "^1.0.0")):
        yield plugin(kind, f"version-form-{number}", {"version": version})
    yield plugin(kind, "claude-manifest", None, files={"plugins/knots/.claude-plugin/plugin.json": '{"name": "knots"}'})


def _codex_marketplaces() -> Iterator[Probe]:
    kind: Kind = "codex-marketplace"
    yield from _marketplaces(kind, ["interface", "description"], ["policy", "category", "version"])
    policies = {
        "installation": ("AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE", "available", "REQUIRED", None, 7),
        "authentication": ("ON_INSTALL", "ON_USE", "NONE", "on_install", "ON_FIRST_USE", None),
        "products": (["CODEX"], ["codex"], ["CODEX", "CHATGPT"], ["CODEX", "ATLAS"], ["CODEX", "CLI"], "CODEX", None),
    }
    for key, values in policies.items():
        yield from (plugin(kind, f"{key}-{n}", entry={"policy": {key: value}}) for n, value in enumerate(values))


def extension(name: str, fields: Mapping[str, Any]) -> Probe:
    text = dumped({"name": name.lower(), "version": "1.0.0", **fields})
    return Probe("gemini-extension", name, {"gemini-extension.json": text, **CONTENT})


def _gemini_extensions() -> Iterator[Probe]:
    fields = ["version", "description", "mcpServers", "contextFileName", "settings"]
    yield from (extension(f"tools-{name}", {"excludeTools": value}) for name, value in (("text", "a"), ("list", ["a"])))
    yield from (extension(name, changed) for name, changed in typed(fields))
    yield from (extension(f"name-{kind}", {"name": name}) for kind, name in NAMES.items())
    yield extension("no-version", {"version": ABSENT})
    for name, path in {"sound": "parts/rigger.md", "missing": "GONE.md", "parent": "../x.md", "root": "/x.md"}.items():
        yield extension(f"context-{name}", {"contextFileName": path})


def plugin_probes() -> Iterator[Probe]:
    for kind in ("claude-plugin", "claude-marketplace", "codex-plugin", "codex-marketplace", "gemini-extension"):
        yield from damaged(kind)
    for build in (_claude_manifests, _claude_marketplaces, _codex_manifests, _codex_marketplaces, _gemini_extensions):
        yield from build()
