"""Slips of an author who adapts a plugin for release, or for a second host."""

import json
from collections.abc import Iterator

from .author_probes import HOME, PORTABLE, SERVER
from .mixed_probes import CODEX, GUARD, KNOTS, OWN
from .plugin_probes import ABSENT, AGENT, HOOKS, OPTION, SKILL, URL, plugin
from .probe import Probe

CLAUDE_MANIFESTS = {
    "author-github": {"author": {"name": "A", "github": "a"}, "contributors": ["B"]},
    "bugs": {"bugs": {"url": URL}, "private": True, "files": ["skills"]},
    "homepage-null": {"homepage": None, "license": None},
    "description-map": {"description": {"en": "A."}},
    "version-two": {"version": "1.0"},
    "version-integer": {"version": 2},
    "name-title": {"name": "Rope Knots"},
    "name-path": {"name": "plugins/knots"},
    "display-for-name": {"name": ABSENT, "displayName": "Knots"},
    "skills-true": {"skills": True},
    "skills-both": {"skills": ["./skills/", "./skills/hitch"]},
    "skills-one-no-dot": {"skills": ["./more/bend", "skills/hitch"]},
    "skills-commas": {"skills": "./more, ./skills"},
    "skills-address": {"skills": [URL]},
    "agents-empty": {"agents": [], "commands": [], "hooks": {}, "mcpServers": {}},
    "agents-objects": {"agents": [{"name": "a", "file": "./parts/rigger.md"}]},
    "agents-skill": {"agents": ["./skills/hitch/SKILL.md"]},
    "agents-windows": {"agents": [".\\parts\\rigger.md"]},
    "commands-folder-map": {"commands": {"directory": "./parts"}},
    "commands-path-key": {"commands": {"rig": {"path": "./parts/rigger.md"}}},
    "hooks-events-to-files": {"hooks": {"PreToolUse": "./config/hooks.json"}},
    "hooks-path-key": {"hooks": {"path": "./config/hooks.json"}},
    "hooks-flat": {"hooks": {"PostToolUse": [{"matcher": "Edit", "command": "true"}]}},
    "hooks-wrapped-guard": {"hooks": {"description": "A.", "hooks": GUARD}},
    "hooks-servers-file": {"hooks": "./config/mcpServers.json"},
    "servers-hooks-file": {"mcpServers": "./config/hooks.json"},
    "servers-args-text": {"mcpServers": {"a": {"command": "npx", "args": "-y a"}}},
    "servers-local": {"mcpServers": {"a": {"type": "local", **SERVER}}},
    "servers-path-values": {"mcpServers": {"a": "./config/mcpServers.json"}},
    "servers-headers": {"mcpServers": {"a": {"type": "http", "url": "${URL}", "headers": {"A": "${B}"}}}},
    "styles-missing": {"outputStyles": "./styles/"},
    "option-hyphen": {"userConfig": {"api-key": OPTION}},
    "option-text": {"userConfig": {"key": "The key."}},
    "option-secret": {"userConfig": {"key": {**OPTION, "sensitive": True, "required": True}}},
    "option-placeholder": {"userConfig": {"key": {**OPTION, "placeholder": "a"}}},
    "config": {"config": {"key": {"type": "secret"}}, "env": {"A": 1}},
    "dependencies-empty": {"dependencies": {}},
    "dependencies-path": {"dependencies": ["../rope"]},
    "settings-list": {"settings": [{"name": "a"}]},
    "enabled-text": {"defaultEnabled": "false"},
}
CLAUDE_MARKETS = {
    "empty-entry-fields": {"entry": {"description": "", "keywords": [], "category": ""}},
    "category-list": {"entry": {"category": ["a"]}},
    "strict-text": {"entry": {"strict": "false"}},
    "source-key-type": {"entry": {"source": {"type": "local", "path": "./plugins/knots"}}},
    "source-from-own-folder": {"entry": {"source": "../plugins/knots"}},
    "top-lax-agents": {"manifest": None, "entry": {"strict": False, "agents": ["./parts/rigger.md"]}, "home": ""},
    "top-skill": {"manifest": None, "entry": {"skills": ["./"]}, "files": {"SKILL.md": SKILL}, "home": ""},
    "entry-renamed": {"entry": {"name": "rope-knots"}},
    "owner-list": {"market": {"owner": [{"name": "A"}]}},
    "metadata-version-number": {"market": {"metadata": {"version": 1}}},
    "skills-for-plugins": {"market": {"plugins": ABSENT, "skills": [KNOTS]}},
    "manifest-is-marketplace": {"files": {OWN: json.dumps({"name": "knots", "plugins": [KNOTS]})}},
    "agents-in-manifest-folder": {
        "manifest": {"agents": ["./a.md"]},
        "files": {HOME + ".claude-plugin/a.md": AGENT},
    },
}
CODEX_MANIFESTS = {
    "npm": {"private": True, "dependencies": {"a": "1"}, "repository": {"type": "git", "url": URL}},
    "display-at-top": {"displayName": 7, "category": ["a"]},
    "description-map": {"description": {"en": "A."}},
    "version-integer": {"version": 2},
    "version-prefix": {"version": "v1.0"},
    "version-template": {"version": "${VERSION}"},
    "name-title": {"name": "Rope Knots"},
    "name-suffix": {"name": "knots-codex"},
    "keywords-map": {"keywords": {"a": True}},
    "skills-true": {"skills": True},
    "skills-empty": {"skills": []},
    "skills-both": {"skills": ["./skills/", "./more/"]},
    "skills-star": {"skills": "./skills/*/SKILL.md"},
    "skills-renamed": {"skills": "./codex-skills/"},
    "apps-empty": {"apps": {}},
    "apps-false": {"apps": False},
    "servers-empty": {"mcpServers": [], "hooks": []},
    "hooks-wrapped": {"hooks": {"hooks": HOOKS}},
    "hooks-no-dot": {"hooks": "config/hooks.json"},
    "interface-path": {"interface": "./interface.json"},
    "capabilities-map": {"interface": {"capabilities": {"read": True}}},
    "logo-list": {"interface": {"logo": ["./a.png"]}},
    "screenshots-text": {"interface": {"screenshots": "./a.png"}},
    "addresses-empty": {"interface": {"websiteURL": "", "privacyPolicyURL": "TODO", "brandColor": "#12"}},
    "prompt-text": {"interface": {"defaultPrompt": "Tie it.", "tags": ["a"]}},
}
CODEX_MARKETS = {
    "policy-never": {"entry": {"policy": {"authentication": "NEVER"}}},
    "policy-installed": {"entry": {"policy": {"installation": "INSTALLED"}}},
    "policy-empty": {"entry": {"policy": {}}},
    "products-cli": {"entry": {"policy": {"products": ["codex-cli"]}}},
    "top-category": {"entry": {"source": {"source": "local", "path": "./"}, "category": "A"}, "home": ""},
    "source-relative": {"entry": {"source": {"source": "relative", "path": "./plugins/knots"}}},
    "source-url-key": {"entry": {"source": {"source": "local", "url": "./plugins/knots"}}},
    "source-manifest": {"entry": {"source": "./" + CODEX}},
    "source-home": {"entry": {"source": {"source": "local", "path": "~/plugins/knots"}}},
    "claude-only": {"manifest": None, "files": {OWN: '{"name": "knots", "author": {"name": "A"}, "agents": []}'}},
    "claude-skills": {"manifest": None, "files": {OWN: '{"name": "knots", "skills": ["./more/bend"]}'}},
    "cursor-beside": {"files": {HOME + ".cursor-plugin/plugin.json": '{"name": "other"}'}},
    "portable-and-own": {"files": {HOME + "plugin.json": json.dumps(PORTABLE)}},
    "entry-as-claude": {"manifest": None, "entry": {"strict": False, "skills": ["./more/bend"], "author": "A"}},
    "name-capital": {"market": {"name": "Harbour_Tools"}},
    "name-at": {"market": {"name": "@harbour"}},
    "display-null": {"market": {"interface": {"displayName": None}}},
}


def release_probes() -> Iterator[Probe]:
    for kind, manifests in {"claude-plugin": CLAUDE_MANIFESTS, "codex-plugin": CODEX_MANIFESTS}.items():
        yield from (plugin(kind, f"release-{name}", manifest) for name, manifest in manifests.items())
    for kind, changes in {"claude-marketplace": CLAUDE_MARKETS, "codex-marketplace": CODEX_MARKETS}.items():
        yield from (plugin(kind, f"release-{name}", **change) for name, change in changes.items())
