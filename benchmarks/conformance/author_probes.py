"""Manifests as authors write them, right and wrong, and edges of each form. Written without a look at the model."""

import json
from collections.abc import Iterator

from .plugin_probes import ABSENT, AGENT, HOOKS, OPTION, SKILL, URL, plugin
from .probe import Link, Probe

HOME = "plugins/knots/"
SERVER = {"command": "npx", "args": ["-y", "tides"]}
GOOD = {"name": "knots", "source": "./plugins/knots"}
PORTABLE = {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "knots"}

CLAUDE_MANIFESTS = {
    "npm-style": {
        "manifest": {"main": "index.js", "scripts": {"test": "x"}, "repository": {"type": "git", "url": URL}}
    },
    "engines-node": {"manifest": {"engines": {"node": ">=18"}}},
    "engines-old": {"manifest": {"engines": {"claude-code": ">=1.0.0"}}},
    "engines-text": {"manifest": {"engines": ">=2"}},
    "npm-dependencies": {"manifest": {"dependencies": {"lodash": "^4.0.0"}}},
    "python-dependencies": {"manifest": {"dependencies": ["requests>=2.0"]}},
    "category": {"manifest": {"category": "tools", "tags": ["a"], "strict": False}},
    "authors": {"manifest": {"author": [{"name": "A"}, {"name": "B"}]}},
    "keywords-commas": {"manifest": {"keywords": "a, b"}},
    "skill-objects": {"manifest": {"skills": [{"name": "hitch", "path": "./skills/hitch"}]}},
    "command-objects": {"manifest": {"commands": [{"name": "rig", "description": "Rigs."}]}},
    "command-texts": {"manifest": {"commands": {"rig": "./parts/rigger.md"}}},
    "components": {"manifest": {"components": {"skills": ["hitch"], "agents": 3}}},
    "hooks-wrapped": {"manifest": {"hooks": {"hooks": HOOKS}}},
    "hooks-scripts": {"manifest": {"hooks": {"postInstall": "./setup.sh"}}},
    "hooks-folder": {"manifest": {"hooks": "./config/"}},
    "servers-wrapped": {"manifest": {"mcpServers": {"mcpServers": {"tides": SERVER}}}},
    "servers-command-list": {"manifest": {"mcpServers": {"tides": {"command": ["npx", "tides"]}}}},
    "servers-named-list": {"manifest": {"mcpServers": [{"name": "tides", **SERVER}]}},
    "types": {"manifest": {"types": "./index.ts"}},
    "settings-path": {"manifest": {"settings": "./settings.json"}},
    "option-enum": {"manifest": {"userConfig": {"mode": {**OPTION, "enum": ["a", "b"]}}}},
    "option-default-outside": {"manifest": {"userConfig": {"mode": {**OPTION, "options": ["a"], "default": "b"}}}},
    "agents-last-slash": {"manifest": {"agents": ["./parts/rigger.md/"]}},
    "agents-capital": {"manifest": {"agents": ["./parts/RIG.MD"]}, "files": {"parts/RIG.MD": AGENT}},
    "agents-link": {"manifest": {"agents": ["./rig.md"]}, "files": {"rig.md": Link("parts/rigger.md")}},
    "skills-link": {"manifest": {"skills": "./linked"}, "files": {"linked": Link("more")}},
    "skills-dangling": {"manifest": {"skills": "./linked"}, "files": {"linked": Link("gone")}},
    "skills-two-slashes": {"manifest": {"skills": ".//more//"}},
    "skills-spaces": {"manifest": {"skills": "./my skills"}, "files": {"my skills/tie/SKILL.md": SKILL}},
    "skills-last-space": {"manifest": {"skills": "./more "}},
    "commands-top": {"manifest": {"commands": "./"}},
    "icon-missing": {"manifest": {"icon": "./icon.png"}},
    "name-scoped": {"manifest": {"name": "@harbour/knots"}},
    "name-emoji": {"manifest": {"name": "knots-🪢"}},
    "version-empty": {"manifest": {"version": "", "description": ""}},
}
CLAUDE_MARKETS = {
    "owner-text": {"market": {"owner": "Harbour <a@example.org>"}},
    "author-for-owner": {"market": {"owner": ABSENT, "author": {"name": "A"}}},
    "plugins-map": {"market": {"plugins": {"knots": {"source": "./plugins/knots"}}}},
    "plugins-paths": {"market": {"plugins": ["./plugins/knots"]}},
    "path-for-source": {"entry": {"source": ABSENT, "path": "./plugins/knots"}},
    "source-local": {"entry": {"source": {"source": "local", "path": "./plugins/knots"}}},
    "source-manifest-folder": {"entry": {"source": "./plugins/knots/.claude-plugin"}},
    "source-two-slashes": {"entry": {"source": "./plugins//knots"}},
    "source-linked": {"entry": {"source": "./linked"}, "files": {"linked": Link("plugins/knots")}},
    "root-and-dot": {"entry": {"source": "./knots"}, "market": {"metadata": {"pluginRoot": "./plugins"}}},
    "root-no-dot": {"entry": {"source": "knots"}, "market": {"metadata": {"pluginRoot": "plugins/"}}},
    "entry-author-text": {"entry": {"author": "A"}},
    "entry-repository-map": {"entry": {"repository": {"type": "git", "url": URL}}},
    "entry-homepage-empty": {"entry": {"homepage": ""}},
    "entry-counts": {"entry": {"skills": 3, "featured": True}},
    "entry-from-top": {"entry": {"skills": ["./plugins/knots/skills/hitch"]}},
    "entry-agents-folder": {"entry": {"agents": "./parts/"}},
    "entry-servers-file": {"entry": {"mcpServers": "./config/mcpServers.json"}},
    "entry-version-other": {"entry": {"version": "2.0.0"}},
    "entry-dependency-missing": {"entry": {"dependencies": ["rope"]}},
    "manifest-dependency-missing": {"manifest": {"dependencies": ["rope"]}},
    "lax-no-manifest": {"manifest": None, "entry": {"strict": False, "skills": ["./skills/hitch"]}},
    "lax-nothing": {"entry": {"strict": False}},
    "lax-empty-list": {"entry": {"strict": False, "commands": []}},
    "strict-no-manifest": {"manifest": None, "entry": {"strict": True}},
    "manifest-at-top": {"manifest": None, "files": {HOME + "plugin.json": '{"name": "knots", "agents": "x"}'}},
    "manifest-link": {
        "manifest": None,
        "files": {HOME + ".claude-plugin/plugin.json": Link("../plugin.json"), HOME + "plugin.json": '{"name": "a"}'},
    },
    "skills-link-out": {
        "manifest": {"skills": "./shared"},
        "files": {HOME + "shared": Link("../../shared"), "shared/tie/SKILL.md": SKILL},
    },
    "name-owner-repo": {"market": {"name": "harbour/knots"}},
    "name-claude-skills": {"market": {"name": "claude-skills"}},
    "name-claude-plugins": {"market": {"name": "claude-plugins-by-harbour"}},
    "name-npm": {"market": {"name": "npm"}},
    "name-official": {"market": {"name": "claude-code-official"}},
    "name-owned": {"market": {"name": "agent-skills", "owner": {"name": "Harbour", "email": "a@example.org"}}},
    "plugin-claude": {"manifest": {"name": "claude-knots"}, "entry": {"name": "claude-knots"}},
}
CODEX_PLUGINS = {
    "claude-fields": {"manifest": {"agents": ["./gone.md"], "commands": "./gone", "lspServers": 7}},
    "author-text": {"manifest": {"author": "A", "repository": {"url": URL}}},
    "keywords-commas": {"manifest": {"keywords": "a, b"}},
    "prompt-long": {"manifest": {"interface": {"defaultPrompt": ["a" * 200, "b", "c", "d"]}}},
    "capabilities-text": {"manifest": {"interface": {"capabilities": "Read"}}},
    "logo-address": {"manifest": {"interface": {"logo": URL, "brandColor": "red", "screenshots": ["gone.png"]}}},
    "snake-keys": {"manifest": {"interface": {"display_name": 7}, "mcp_servers": 7}},
    "skills-no-dot": {"manifest": {"skills": "skills/"}},
    "skills-one": {"manifest": {"skills": "./skills/hitch"}},
    "skills-file": {"manifest": {"skills": "./skills/hitch/SKILL.md"}},
    "skills-up": {"manifest": {"skills": "../../skills"}, "files": {"skills/tie/SKILL.md": SKILL}},
    "skills-top": {"manifest": {"skills": "./"}},
    "skills-link": {"manifest": {"skills": "./linked"}, "files": {HOME + "linked": Link("more")}},
    "skills-all-missing": {"manifest": {"skills": ["./gone", "./lost"]}},
    "apps-list": {"manifest": {"apps": ["./config/apps.json"]}},
    "apps-missing": {"manifest": {"apps": "./.app.json", "mcpServers": "./.mcp.json", "hooks": "./hooks.json"}},
    "servers-broken": {"manifest": {"mcpServers": "./.mcp.json"}, "files": {HOME + ".mcp.json": "{"}},
    "hooks-empty": {"manifest": {"hooks": {}}},
    "name-title": {"manifest": {"name": "Knots"}},
    "name-padded": {"manifest": {"name": "knots "}},
    "version-beta": {"manifest": {"version": "1.0.0 beta"}},
    "version-caret": {"manifest": {"version": "^1.0.0"}},
    "manifest-at-top": {"manifest": None, "files": {HOME + "plugin.json": '{"name": "knots"}'}},
    "portable": {"manifest": None, "files": {HOME + "plugin.json": json.dumps({**PORTABLE, "version": "1.0"})}},
    "claude-keywords": {
        "manifest": None,
        "files": {HOME + ".claude-plugin/plugin.json": '{"name": "knots", "keywords": "a"}'},
    },
    "manifest-link": {
        "manifest": None,
        "files": {HOME + ".codex-plugin/plugin.json": Link("../a.json"), HOME + "a.json": '{"name": "knots"}'},
    },
}
CODEX_MARKETS = {
    "policy-lower": {"entry": {"policy": {"installation": "available", "authentication": "on_install"}}},
    "policy-none": {"entry": {"policy": {"installation": "AVAILABLE", "authentication": "NONE"}}},
    "policy-first-use": {"entry": {"policy": {"authentication": "ON_FIRST_USE"}}},
    "policy-default": {"entry": {"policy": {"installation": "INSTALLED_BY_DEFAULT", "products": ["CODEX"]}}},
    "policy-text": {"entry": {"policy": "AVAILABLE"}},
    "categories": {"entry": {"category": ["a", "b"]}},
    "entry-extras": {"entry": {"description": "A.", "version": "2", "keywords": ["a"], "strict": False}},
    "entry-skills-missing": {"entry": {"skills": ["./gone"]}},
    "entry-description-number": {"entry": {"description": 7, "interface": "A"}},
    "entry-only": {"manifest": None, "entry": {"description": "A.", "skills": ["./skills/hitch"]}},
    "entry-only-version": {"manifest": None, "entry": {"version": "1.0.0"}},
    "local-no-dot": {"entry": {"source": {"source": "local", "path": "plugins/knots"}}},
    "local-top": {"entry": {"source": {"source": "local", "path": "./"}}, "home": ""},
    "local-linked": {"entry": {"source": "./linked"}, "files": {"linked": Link("plugins/knots")}},
    "local-linked-top": {"entry": {"source": "./plugins/a"}, "files": {"plugins/a": Link("..")}, "home": ""},
    "local-manifest-folder": {"entry": {"source": "./plugins/knots/.codex-plugin"}},
    "local-inner-dot": {"entry": {"source": "./plugins/./knots/"}},
    "local-capital": {"entry": {"source": {"source": "Local", "path": "./plugins/knots"}}},
    "url-top": {"entry": {"source": {"source": "url", "url": "./"}}, "home": ""},
    "name-version": {"market": {"name": "harbour-1.0"}},
    "name-bundled": {"market": {"name": "openai-bundled"}},
    "display-at-top": {"market": {"displayName": "Harbour", "interface": {"shortDescription": 7}}},
    "plugins-map": {"market": {"plugins": {"knots": GOOD}}},
}


def author_probes() -> Iterator[Probe]:
    batches = {
        "claude-plugin": CLAUDE_MANIFESTS,
        "claude-marketplace": CLAUDE_MARKETS,
        "codex-plugin": CODEX_PLUGINS,
        "codex-marketplace": CODEX_MARKETS,
    }
    for kind, changes in batches.items():
        for name, change in changes.items():
            yield plugin(kind, f"author-{name}", **change)._replace(is_remote=name.startswith("url-"))
