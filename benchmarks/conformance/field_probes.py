"""Every inner field of a manifest with values of each type, and each form that its host's messages speak of."""

import copy
import json
from collections.abc import Iterator, Mapping
from typing import Any

from .plugin_probes import ABSENT, HOOKS, OPTION, PATHS, SKILL, URL, plugin
from .probe import Link, Probe

VALUES = {"absent": ABSENT, "text": "word", "empty": "", "null": None, "number": 7, "list": [], "map": {}}
HOME = "plugins/knots/"
SERVER = {"command": "npx", "args": ["tides"], "env": {"A": "b"}}
MONITOR = {"name": "a", "command": "true", "description": "A.", "when": "always"}
PORTABLE = {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "knots"}
CLAUDE_MANIFEST = {
    "engines": {"claude-code": ">=1.0.0"},
    "network": {"hosts": ["example.org"]},
    "types": "./a.d.ts",
    "binaries": {},
    "settings": {"agent": "rigger"},
    "commands": {"rig": {"content": "Rig.", "description": "A.", "allowedTools": ["Read"]}},
    "userConfig": {"key": {**OPTION, "default": "a", "options": ["a"], "required": False}},
    "experimental": {"monitors": [MONITOR], "evals": ["evals"], "themes": ["./parts"], "mcpServers": {}},
    "channels": [{"server": "tides", "userConfig": {}}],
    "mcpServers": {"tides": SERVER},
    "lspServers": {"go": {"command": "gopls", "args": ["a"], "extensionToLanguage": {".go": "go"}}},
}
CLAUDE_FORMS = {
    **{f"engines-{n}": {"engines": {"claude-code": v}} for n, v in enumerate(("*", "<1", ">=99", "2.x", "latest"))},
    **{f"host-{n}": {"network": {"hosts": [v]}} for n, v in enumerate((URL, "*", "*.a.org:80", "a b"))},
    **{f"types-{n}": {"types": v} for n, v in enumerate(("a.d.ts", "./../a.d.ts", "./gone.d.ts"))},
    **{
        f"options-{n}": {"userConfig": {"key": {**OPTION, "default": "a", "options": ["a"], **v}}}
        for n, v in enumerate(
            (
                *({"options": ["a", each]} for each in ("A", " b", "b" * 65)),
                *({"type": "number"}, {"multiple": True}, {"sensitive": True}),
            )
        )
    },
    **{f"dependency-{n}": {"dependencies": [v]} for n, v in enumerate(("a:b", "a==1", "a@b@c", "a+b"), 4)},
    "monitors-twice": {"monitors": [MONITOR, MONITOR]},
    "monitors-extra": {"monitors": [{**MONITOR, "interval": 5}]},
    "monitors-skill": {"monitors": [{**MONITOR, "when": "on-skill-invoke:hitch"}]},
    "monitors-missing": {"monitors": "./gone.json"},
    "monitors-not-list": {"monitors": "./config/hooks.json"},
    "themes-missing": {"themes": "./gone"},
    "workflows-missing": {"workflows": "./gone"},
    "hooks-at-top": HOOKS,
    "guard-at-top": {"PreToolUse": HOOKS["Stop"]},
    "guard-under-metadata": {"metadata": {"PreToolUse": HOOKS["Stop"]}},
    "guard-under-settings": {"settings": {"hooks": {"PreToolUse": HOOKS["Stop"]}}},
    "guard-empty": {"PreToolUse": []},
    "guard-experimental": {"experimental": {"hooks": {"PreToolUse": HOOKS["Stop"]}}},
}
CODEX_ENTRY = {"version": "1.0.0", "description": "A.", "keywords": ["a"], "skills": "./skills", "interface": {}}
PORTABLE_MANIFEST = {
    **PORTABLE,
    "version": "1.0.0",
    "description": "A.",
    "author": {"name": "A"},
    "homepage": URL,
    "keywords": ["a"],
    "extensions": {"com.openai": {"interface": {}}},
}


def _places(value: Any) -> Iterator[tuple[str | int, ...]]:
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (key,)
        yield from ((key, *steps) for steps in _places(inner))


def varied(sound: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """One top-level key at a time, with one value in it changed."""
    for steps in _places(sound):
        for kind, value in VALUES.items():
            if value is ABSENT and isinstance(steps[-1], int):
                continue
            changed = parent = {steps[0]: copy.deepcopy(sound[steps[0]])}
            for step in steps[:-1]:
                parent = parent[step]
            parent[steps[-1]] = value
            yield "-".join(str(step).strip("$.") for step in (*steps, kind)), changed


def _claude_manifests() -> Iterator[Probe]:
    for name, manifest in (*varied(CLAUDE_MANIFEST), *CLAUDE_FORMS.items()):
        yield plugin("claude-plugin", f"field-{name}", manifest, files={"a.d.ts": "export {};\n"})
    for key, path in PATHS.items():
        link = "./linked" + "".join(path.partition(".")[1:])
        for name, target in {"link": path, "dangling": "gone", "link-out": f"../field-{key}-link/{path}"}.items():
            yield plugin("claude-plugin", f"field-{key}-{name}", {key: link}, files={link: Link(target)})
        for name, form in {"last-slash": f"./{path}/", "dot": ".", "top": "./", "twice": [f"./{path}"] * 2}.items():
            yield plugin("claude-plugin", f"field-{key}-{name}", {key: form})


def _codex_manifests() -> Iterator[Probe]:
    def beside(name: str, path: str, manifest: Mapping[str, Any], own: Mapping[str, Any] | None = None) -> Probe:
        text = json.dumps({key: value for key, value in manifest.items() if value is not ABSENT}, default=repr)
        return plugin("codex-plugin", f"field-{name}", own, files={HOME + path: text})

    for name, change in varied(PORTABLE_MANIFEST):
        if name.count("-") == 1 or "absent" not in name:
            yield beside(f"portable-{name}", "plugin.json", {**PORTABLE, **change})
    yield beside("portable-author-extra", "plugin.json", {**PORTABLE, "author": {"name": "A", "github": "a"}})
    yield beside("portable-later", "plugin.json", {**PORTABLE, "$schema": PORTABLE["$schema"].replace("1.0", "9.0")})
    yield beside("portable-first", "plugin.json", {**PORTABLE, "name": "other"}, {})
    yield beside("portable-over", "plugin.json", PORTABLE, {"name": "other"})
    yield beside("portable-spaced", "plugin.json", {**PORTABLE, "version": "1 beta"})
    for name, change in {"version": "1 beta", "description": 7, "interface": "a", "apps": []}.items():
        yield beside(f"claude-{name}", ".claude-plugin/plugin.json", {"name": "knots", name: change})
    for name, change in varied(CODEX_ENTRY):
        yield plugin("codex-marketplace", f"field-entry-{name}", entry=change)
    for name, change in CODEX_ENTRY.items():
        yield plugin("codex-marketplace", f"field-only-{name}", None, {name: change})
    for name, target in {"inside": "more", "outside": "../../shared"}.items():
        files = {HOME + "linked": Link(target), "shared/tie/SKILL.md": SKILL}
        yield plugin("codex-plugin", f"field-skills-link-{name}", {"skills": "./linked"}, files=files)
    for name in ("openai-curated", "openai-api-curated", "openai-primary-runtime", "OpenAI-Curated", "openai"):
        yield plugin("codex-marketplace", f"field-name-{name}", market={"name": name})


def _stand_ins() -> Iterator[Probe]:
    """What Codex makes a manifest of when the plugin has none that it can read."""
    for key, value in {"category": "a", "policy": {}, "unknown": 1}.items():
        yield plugin("codex-marketplace", f"field-only-{key}", None, {key: value})
    for key, value in {"version": 7, "description": 7, "keywords": "a", "interface": "a", "apps": []}.items():
        yield plugin("codex-marketplace", f"field-only-bad-{key}", None, {key: value})
    own, claude = HOME + ".codex-plugin", HOME + ".claude-plugin/plugin.json"
    for name, files in {
        "folder-link": {own: Link("meta"), HOME + "meta/plugin.json": '{"name":"knots"}'},
        "link-to-claude": {own + "/plugin.json": Link("../.claude-plugin/plugin.json"), claude: '{"name":"knots"}'},
        "claude-mark": {claude: '\ufeff{"name":"knots"}'},
    }.items():
        yield plugin("codex-marketplace", f"field-{name}", None, files=files)


def _beside_claude_manifests() -> Iterator[Probe]:
    for name, text in {"map": json.dumps({"monitors": [MONITOR]}), "broken": "{"}.items():
        yield plugin("claude-plugin", f"field-monitors-default-{name}", files={"monitors/monitors.json": text})
    yield plugin(
        "claude-plugin", "field-monitors-file", {"monitors": "./m.json"}, files={"m.json": json.dumps([MONITOR])}
    )
    top = HOME + "plugin.json"
    yield plugin("claude-marketplace", "field-top-and-own", files={top: '{"agents":"x"}'})
    tops = {"broken": "{", "no-name": '{"version":"1.0.0"}', "missing-path": '{"name":"knots","commands":"./gone"}'}
    for name, text in tops.items():
        yield plugin("claude-marketplace", f"field-top-{name}", None, files={top: text})
    for name in ("synced", "claude-tag-plugins", "claudeai-x", "agent.skills", "agent_skills", "claude-x-official"):
        yield plugin("claude-marketplace", f"field-name-{name}", market={"name": name})


def field_probes() -> Iterator[Probe]:
    yield from _claude_manifests()
    yield from _beside_claude_manifests()
    yield from _codex_manifests()
    yield from _stand_ins()
