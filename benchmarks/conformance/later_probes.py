"""A second batch, written after the model of the hosts to see whether it generalises: faults as in the wild."""

from collections.abc import Iterator

from .plugin_probes import ABSENT, AGENT, HOOKS, OPTION, SKILL, URL, extension, plugin
from .probe import Link, Probe
from .skill_probes import BODY, KEYS, PLAIN, keys_probe, place_probe, text_probe

DESCRIPTIONS = {
    "example-tags": 'Ties. Examples: <example>Context: a dock\\nuser: "tie"</example>',
    "example-lines": "Ties.\n<example>\nuser: tie\n</example>",
    "triggers-quoted": 'Ties. Triggers: "tie", "knot"',
    "quoted-both-ends": '"Tie" or "knot"',
    "quoted-colon": '"Tie": makes a knot',
    "single-then-colon": "'Tie' knots: fast",
    "curly-quotes": "“Ties: knots”",
    "windows-path": "Ties C:\\ropes: all of them",
    "link": "[Knots](https://example.invalid) tied: fast",
    "tag-colon": "[beta]: Ties",
    "brace-text": "{rope} is tied",
    "next-line": "\n  Ties knots\n  and bends",
    "next-line-colon": "\n  Use when: tying",
    "next-line-quoted": '\n  "Ties: knots"',
    "bullets": "Ties\n  - knots\n  - bends",
    "bullets-colon": "Ties these:\n  - knots",
    "folded-keep": ">+\n  Ties\n",
    "folded-indent": ">2\n   Ties",
    "folded-comment": "> # note\n  Ties",
    "folded-empty": ">",
    "folded-dedent": ">\n    Ties\n  knots",
    "literal-tab": "|\n\tTies",
    "literal-inner-tab": "|\n  Ties\n  \tknots",
    "comment-between": "Ties\n  # note\n  knots",
    "null-word": "null",
    "hex": "0x1F",
    "octal": "0o17",
    "infinity": ".inf",
    "underscored": "1_000",
    "sexagesimal": "12:30",
    "no": "No",
    "capital-true": "True",
    "timestamp": "2026-01-02T10:00:00Z",
    "equals": "=",
    "dash-only": "-",
    "ellipsis": "Ties...",
    "slash-escape": '"Ties \\/ knots"',
    "quote-escape": '"It\\\'s tied"',
    "hex-escape": '"Ties \\x41 \\U0001FAA2"',
    "touching-comment": '"Ties"# note',
    "tag-int": "!!int 7",
    "zero-width": "\u200b",
    "no-break-space": "\xa0",
    "inner-mark": "Ties \ufeff knots",
    "escape-char": "Ties \x1b[0m",
    "colon-tab": "Use when:\ttying",
    "colon-no-break": "Use when:\xa0tying",
    "folded-1024": ">\n  " + "a" * 1024 + "\nlicense: MIT",
    "wrapped-1025": "a" * 512 + "\n  " + "b" * 512,
    "combining-1025": "e\u0301" * 513,
    "long-colon": "Use when: " + "a" * 1100,
}
EXTRAS = {
    "tools-patterns": "allowed-tools: Bash(git add:*), Bash(git commit: *)",
    "tools-flow-patterns": "allowed-tools: [Bash(git:*), Read]",
    "tools-star": "allowed-tools: *",
    "tools-block": "allowed-tools:\n- Read\n- Bash(make *)",
    "tools-null-item": "allowed-tools:\n  - Read\n  -",
    "tools-colon-item": "allowed-tools:\n  - Bash(npm run: *)",
    "tools-trailing-comma": "allowed-tools: [Read, Grep,]",
    "hint-angle-brackets": "argument-hint: <file> [--fix]",
    "hint-bracket-pipe": "argument-hint: [a|b] <c>",
    "hint-bracket-colon": "argument-hint: [optional: path]",
    "hint-quoted-brackets": 'argument-hint: ["a"] ["b"]',
    "globs-star": "globs: **/*.py",
    "globs-list": "globs:\n  - **/*.py",
    "switch-capital": "disable-model-invocation: TRUE",
    "switch-mixed-case": "disable-model-invocation: tRue",
    "switch-comment": "disable-model-invocation: true # note",
    "switch-underscore": "disable_model_invocation: maybe",
    "metadata-json": 'metadata: {"claw": {"emoji": "🪢", "requires": {"bins": ["tie"]}}}',
    "metadata-json-lines": 'metadata:\n  {\n    "claw": {"os": ["linux"],},\n  }',
    "metadata-json-margin": 'metadata: {\n  "a": 1\n}',
    "metadata-json-text": "metadata: '{\"a\": 1}'",
    "metadata-null": "metadata: null",
    "metadata-colon-text": "metadata: author: someone",
    "metadata-number-key": "metadata:\n  1: a",
    "metadata-short-twice": "metadata:\n  short-description: a\n  short-description: b",
    "metadata-short-colon": "metadata:\n  short-description: Knots: all",
    "metadata-inner-name": "metadata:\n  name: [a]\n  description: 7",
    "author-at": "author: @sailor",
    "author-email": "author: A <a@example.invalid>",
    "tags-hash": "tags: [#knots, #rope]",
    "item-colons": "examples:\n  - say: tie: now",
    "item-quote": 'triggers:\n  - "tie" a knot',
    "item-backtick": "triggers:\n  - `tie`",
    "dotted-key-colon": "a.b: c: d",
    "digit-key-colon": "step1: do: this",
    "spaced-key-colon": "use when: a: b",
    "han-key": "作者: 水手",
    "huge-number": "version: 99999999999999999999999999",
    "bad-date": "updated: 2026-13-45",
    "set": "x: !!set {a, b}",
    "python-tag": "x: !!python/name:tie",
    "anchor-twice": "a: &x 1\nb: &x 2",
    "directive": "%YAML 1.2",
    "html-comment": "<!-- note -->",
    "slash-comment": "// note",
    "heading": "## Notes",
    "table-rule": "x: |\n  | a |\n  |---|",
    "template": "version: {{ version }}",
    "dollar": "home: ${HOME}/x",
    "key-case-twice": "Name: other",
    "key-quoted-twice": '"description": Ties more.',
    "two-faults": "a: b: c\nd: @e",
    "colon-and-list-hint": "a: b: c\nargument-hint: [x]",
    "colon-and-twice": "a: b: c\nlicense: x\nlicense: y",
    "no-break-indent": "metadata:\n\xa0\xa0a: b",
    "conflict": "<<<<<<< HEAD\na: b\n=======\na: c\n>>>>>>> main",
}
NAMES = (
    "Knots & Bends",
    "knots: bends",
    "v1.2",
    "c#",
    "knots # note",
    "'knots''s'",
    "0123",
    "1e3",
    "knots\n  wrapped",
    "Null",
)
FILES = {
    "mixed-endings": PLAIN.replace("\n", "\r\n", 2),
    "cr-cr-lf": PLAIN.replace("\n", "\r\r\n"),
    "mark-crlf": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "crlf-padded": PLAIN.replace("---\n", "--- \r\n"),
    "crlf-hint": PLAIN.replace("knots.\n", "knots.\nargument-hint: [a] [b]\n").replace("\n", "\r\n"),
    "padded-colon": PLAIN.replace("---", "--- ", 1).replace("Ties", "Use: ties"),
    "opening-twice": "---\n" + PLAIN,
    "closing-twice": PLAIN.replace(BODY, "---\n" + BODY),
    "closing-text": f"---\n{KEYS}---{BODY}",
    "one-line": "--- name: NAME description: Ties knots. ---\n" + BODY,
    "em-dashes": PLAIN.replace("---", "———"),
    "escaped-dashes": PLAIN.replace("---", "\\---"),
    "zero-width-first": "\u200b" + PLAIN,
    "misread-mark": "ï»¿" + PLAIN,
    "shebang": "#!/bin/sh\n" + PLAIN,
    "all-indented": "".join(f"  {line}\n" for line in PLAIN.splitlines()),
    "blank-lines-between": PLAIN.replace("\n", "\n\n"),
    "json-language": '---json\n{"name": "NAME", "description": "Ties knots."}\n---\n' + BODY,
    "no-description-long-body": "---\nname: NAME\n---\nBody text " + "a" * 1200 + "\n",
    "cut-character": PLAIN + "\udce2\udc80",
    "body-control": PLAIN + "\x1b[1m\x0c\n",
    "link-stub": "../../skills/NAME/SKILL.md",
}
NAMELESS = "---\ndescription: Ties NAME.\n---\n" + BODY
PLACES = {
    "node-modules": {"node_modules/NAME/SKILL.md": PLAIN},
    "title-case-file": {"NAME/Skill.md": PLAIN},
    "dangling": {"NAME/SKILL.md": Link("gone.md")},
    "link-to-link": {"NAME": Link("../../a-NAME"), "../../a-NAME": Link("b/NAME"), "../../b/NAME/SKILL.md": PLAIN},
    "linked-group": {"group-link": Link("../../far"), "../../far/NAME/SKILL.md": PLAIN},
    "nameless-underscore": {"_NAME/SKILL.md": NAMELESS},
    f"nameless-{'a' * 60}": {"NAME/SKILL.md": NAMELESS},
}

CLAUDE_MANIFESTS = {
    "agents-mixed": {"agents": ["./parts/rigger.md", "./parts"]},
    "agents-capital-suffix": {"agents": ["./parts/rigger.MD"]},
    "agents-twice": {"agents": ["./parts/rigger.md", "./parts/rigger.md"]},
    "agents-slash": {"agents": "./parts/rigger.md/"},
    "agents-objects": {"agents": [{"name": "rigger", "path": "./parts/rigger.md"}]},
    "commands-dot": {"commands": "."},
    "commands-root": {"commands": "./"},
    "commands-map-no-dot": {"commands": {"rig": {"source": "parts/rigger.md"}}},
    "commands-map-hint": {"commands": {"rig": {"content": "Rig.", "argumentHint": ["a"]}}},
    "skills-default": {"skills": "./skills/"},
    "skills-dot-in-list": {"skills": ["."]},
    "skills-two-slashes": {"skills": ".//more"},
    "skills-home": {"skills": "~/more"},
    "skills-space": {"skills": "./more "},
    "skills-address": {"skills": "https://example.invalid/skills"},
    "skills-nested-list": {"skills": [["./more"]]},
    "hooks-mixed": {"hooks": ["./config/hooks.json", HOOKS]},
    "servers-address": {"mcpServers": "https://example.invalid/servers.json"},
    "servers-missing-no-dot": {"mcpServers": "gone.json"},
    "servers-dot-file": {"mcpServers": ".mcp.json"},
    "styles-default": {"outputStyles": "./output-styles/"},
    "themes-missing": {"experimental": {"themes": "./gone"}},
    "themes-number": {"experimental": {"themes": 7}},
    "top-themes": {"themes": 7},
    "top-monitors": {"monitors": "gone"},
    "workflows-missing": {"workflows": "./gone"},
    "author-list": {"author": [{"name": "A"}]},
    "author-empty-name": {"author": {"name": ""}},
    "keywords-commas": {"keywords": "a, b"},
    "category": {"category": 7, "tags": "a", "strict": "no", "source": 1},
    "version-space": {"version": "1.0 beta"},
    "name-tab": {"name": "rope\tknots"},
    "name-padded": {"name": " padded"},
    "name-backslash": {"name": "rope\\knots"},
    "name-emoji": {"name": "knots-🪢"},
    "name-scope": {"name": "@rope/knots"},
    "name-zero-width": {"name": "kno\u200bts"},
    "option-empty-title": {"userConfig": {"key": {**OPTION, "title": ""}}},
    "option-digit": {"userConfig": {"1key": OPTION}},
    "option-enum": {"userConfig": {"key": {**OPTION, "enum": ["a"]}}},
    "option-range": {"userConfig": {"key": {**OPTION, "type": "number", "min": 1, "max": 9, "default": 3}}},
    "option-text": {"userConfig": {"key": "A key."}},
    "option-sensitive-text": {"userConfig": {"key": {**OPTION, "sensitive": "true"}}},
    "channel-unknown-key": {"channels": [{"server": "t", "x": 1}], "mcpServers": {"t": {"command": "true"}}},
    "dependency-space": {"dependencies": ["rope knots"]},
    "engines": {"engines": {"claude-code": ">=2"}, "permissions": ["a"], "main": "index.js"},
}
CLAUDE_ENTRIES = {
    "homepage-bare": {"homepage": "example.invalid"},
    "repository-map": {"repository": {"url": URL}},
    "license-null": {"license": None},
    "author-no-name": {"author": {"email": "a@example.invalid"}},
    "commands-folder": {"commands": "./parts"},
    "skills-root": {"skills": "./"},
    "skills-own-file": {"skills": ["./more/bend/SKILL.md"]},
    "skills-from-top": {"skills": ["./plugins/knots/more"]},
    "servers-path": {"mcpServers": "./config/mcpServers.json"},
    "lax-agents": {"strict": False, "agents": ["./parts/rigger.md"]},
    "lax-no-skills": {"strict": False, "skills": []},
    "lax-styles": {"strict": False, "outputStyles": "./parts"},
    "lax-language": {"strict": False, "lspServers": {}},
    "strict-both": {"strict": True, "skills": ["./more"]},
    "path-key": {"source": ABSENT, "path": "./plugins/knots"},
    "source-manifest": {"source": "./plugins/knots/.claude-plugin/plugin.json"},
    "source-parent-folder": {"source": "./plugins"},
    "source-space": {"source": "./plugins/knots "},
    "source-last-dot": {"source": "./plugins/knots/."},
    "source-type-key": {"source": {"type": "github", "repo": "a/b"}},
}
REMOTES = {
    "github-address": {"source": "github", "repo": "https://github.com/a/b"},
    "github-path": {"source": "github", "repo": "a/b", "path": "c"},
    "url-ssh": {"source": "url", "url": "git@example.invalid:a/b.git"},
    "url-word": {"source": "url", "url": "knots"},
    "subdir-short": {"source": "git-subdir", "url": "a/b", "path": "./c"},
    "subdir-parent": {"source": "git-subdir", "url": URL, "path": "../c"},
    "npm-scoped": {"source": "npm", "package": "@a/b", "version": "^1"},
    "ref-null": {"source": "url", "url": URL, "ref": None},
}
GOOD = {"name": "knots", "source": "./plugins/knots"}
MARKETS = {
    "plugins-map": {"plugins": {"knots": GOOD}},
    "plugins-names": {"plugins": ["./plugins/knots"]},
    "name-digit": {"name": "3-harbours"},
    "name-last-dot": {"name": "harbour."},
    "name-official": {"name": "my-claude-official"},
    "name-claude-market": {"name": "claude_marketplace_2"},
    "name-claude-last": {"name": "harbour-claude-plugins"},
    "name-curated": {"name": "openai-curated"},
    "owner-empty-name": {"owner": {"name": ""}},
    "owner-number-email": {"owner": {"name": "A", "email": 7}},
    "metadata-version": {"metadata": {"version": 1}},
    "root-number": {"metadata": {"pluginRoot": 7}},
    "root-dot": {"metadata": {"pluginRoot": "."}},
    "schema-number": {"$schema": 7},
    "renames-list": {"renames": []},
    "shown-number": {"interface": {"displayName": 7}},
}
CODEX_MANIFESTS = {
    "no-version": {"version": ABSENT},
    "skills-list": {"skills": ["./skills", "./more"]},
    "skills-slash": {"skills": "./skills/"},
    "skills-root": {"skills": "./"},
    "skills-one": {"skills": "./more/bend"},
    "skills-own-file": {"skills": "./more/bend/SKILL.md"},
    "skills-one-missing": {"skills": ["./skills", "./gone"]},
    "commands-number": {"commands": 7},
    "agents-folder": {"agents": "./parts"},
    "hooks-inline": {"hooks": {"hooks": HOOKS}},
    "servers-missing": {"mcpServers": "./.mcp.json"},
    "repository-map": {"repository": {"url": URL}},
    "name-blank": {"name": " "},
    "name-padded": {"name": "knots "},
    "name-case": {"name": "KNOTS"},
    "version-accent": {"version": "1.0-é"},
    "prompts-four": {"interface": {"defaultPrompt": ["a", "b", "c", "d" * 200]}},
    "colour-word": {"interface": {"brandColor": "blue"}},
    "logo-missing": {"interface": {"logo": "./gone.png", "screenshots": ["gone.png"]}},
    "site-both": {"interface": {"websiteURL": "a", "websiteUrl": "b"}},
    "site-camel-number": {"interface": {"websiteUrl": 7}},
    "developer-map": {"interface": {"developerName": {"name": "A"}}},
    "snake-keys": {"interface": {"display_name": 7}},
}
CODEX_ENTRIES = {
    "policy-unknown-key": {"policy": {"installation": "AVAILABLE", "x": 1}},
    "policy-padded": {"policy": {"installation": " AVAILABLE"}},
    "policy-mixed-case": {"policy": {"products": ["Codex"]}},
    "local-root": {"source": {"source": "local", "path": "./plugins/knots/"}},
    "local-null": {"source": {"source": "local", "path": None}},
    "local-capital": {"source": {"source": "Local", "path": "./plugins/knots"}},
    "local-parent": {"source": {"source": "local", "path": "../../plugins/knots"}},
    "local-address": {"source": {"source": "local", "path": "file:///plugins/knots"}},
    "local-manifest": {"source": {"source": "local", "path": "./plugins/knots/.codex-plugin"}},
    "keywords-text": {"keywords": "a", "description": 7, "interface": "b"},
    "skills-missing": {"skills": ["./gone"]},
}


def _skills() -> Iterator[Probe]:
    for name, value in DESCRIPTIONS.items():
        yield keys_probe(f"later-description-{name}", f"name: NAME\ndescription: {value}\n")
    yield from (keys_probe(f"later-{name}", f"{KEYS}{lines}\n") for name, lines in EXTRAS.items())
    for number, value in enumerate(NAMES):
        yield keys_probe(f"later-name-{number}", f"name: {value}\ndescription: Ties knots.\n")
    yield from (text_probe(f"later-{name}", text) for name, text in FILES.items())
    yield from (place_probe(f"later-{name}", files) for name, files in PLACES.items())


def _plugins() -> Iterator[Probe]:
    yield from (plugin("claude-plugin", f"later-{name}", fields) for name, fields in CLAUDE_MANIFESTS.items())
    yield plugin("claude-plugin", "later-agents-md-folder", {"agents": "./crew.md"}, files={"crew.md/a.md": AGENT})
    yield plugin("claude-plugin", "later-skills-link", {"skills": "./linked"}, files={"linked": Link("more")})
    yield from (plugin("claude-marketplace", f"later-{name}", entry=entry) for name, entry in CLAUDE_ENTRIES.items())
    yield from (plugin("codex-plugin", f"later-{name}", fields) for name, fields in CODEX_MANIFESTS.items())
    yield from (plugin("codex-marketplace", f"later-{name}", entry=entry) for name, entry in CODEX_ENTRIES.items())
    for name, path in {"cursor": ".cursor-plugin/plugin.json", "top": "plugin.json"}.items():
        yield plugin(
            "codex-plugin", f"later-{name}-manifest", None, files={f"plugins/knots/{path}": '{"name": "knots"}'}
        )
    for kind in ("claude-marketplace", "codex-marketplace"):
        yield from (plugin(kind, f"later-{name}", market=market) for name, market in MARKETS.items())
        for name, source in REMOTES.items():
            yield plugin(kind, f"later-{name}", entry={"source": source})._replace(is_remote=True)
        yield plugin(kind, "later-linked", entry={"source": "./linked"}, files={"linked": Link("plugins/knots")})
        yield plugin(kind, "later-lone-skill", None, {"source": "./one"}, files={"one/SKILL.md": SKILL})
    extensions = {
        "version-zero": {"version": 0},
        "setting": {"settings": [{"name": "Key", "envVar": "KEY"}]},
        "setting-null": {"settings": [None]},
        "server-null": {"mcpServers": {"a": None}},
        "context-list": {"contextFileName": ["parts/rigger.md", "GONE.md"]},
        "themes-text": {"themes": "dark"},
        "name-scope": {"name": "@rope/knots"},
        "skills-key": {"skills": "./gone"},
    }
    yield from (extension(f"later-{name}", fields) for name, fields in extensions.items())


def later_probes() -> Iterator[Probe]:
    yield from _skills()
    yield from _plugins()
