"""Frontmatter as people type and paste it. Written without a look at the model."""

from collections.abc import Iterator

from .probe import Probe

DESCRIPTIONS = {
    "triggers": 'Ties knots. Triggers: "knot", "hitch"',
    "quoted-start": '"Knot" or "hitch" requests',
    "inner-quotes": '"Use when asked to "tie" a rope"',
    "apostrophe": "'Use when it's windy'",
    "windows-path": '"Reads C:\\Users\\rope files"',
    "pattern": '"Matches \\d+ knots"',
    "colon-wrapped": "Use when: tying\n  a rope to a post",
    "wrapped-colon": "Ties knots.\n  Use when: tying",
    "next-line-colon": "\n  Use when: tying a rope",
    "next-line-bullets": "Ties knots for\n  - boats\n  - tents",
    "margin-bullets": "Ties knots for:\n- boats\n- tents",
    "margin": "Ties knots\nfor boats.",
    "block-margin": "|\nTies knots.",
    "block-same-line": "> Ties knots.",
    "block-less-indent": ">\n    Ties knots.\n  For boats.",
    "block-tab": "|\n\tTies knots.",
    "block-rule": "|\n  Ties knots.\n  ---\n  For boats.",
    "block-comment": ">- # why\n  Ties knots.",
    "block-empty": ">",
    "bold": "**Knots** for boats",
    "bold-colon": "**Use when:** tying: ropes",
    "tag-start": "[Beta] Ties knots",
    "todo": "[TODO: say what it does]",
    "template": "{{description}}",
    "backtick": "`knot` ties: ropes",
    "percent": "% of knots",
    "bang": "!important Ties knots",
    "ampersand": "&more Ties knots",
    "hash": "#1 knot tool",
    "last-colon": "Use for these:",
    "dash": "- Ties knots",
    "examples": 'Ties.\\n\\n<example>\\nuser: "Tie it"\\n</example>',
    "curly-quotes": "“Use when: tying”",
    "wide-colon": "结绳\uff1a用于船",
    "unclosed": '"Ties knots',
    "quote-margin": '"Ties knots\nfor boats"',
    "sci": "1e3",
    "off": "off",
    "emoji-escape": '"Ties \\U0001FAA2"',
    "bytes": "结" * 1000,
    "block-limit": "|\n  " + "a" * 1024,
    "padded-limit": '"' + "a" * 1024 + ' "',
}
EXTRAS = {
    "hint-two": "argument-hint: [file] [mode]",
    "hint-angle": "argument-hint: <file> [--mode: x]",
    "hint-bar": "argument-hint: [a|b] <c>",
    "tools-star": "allowed-tools: *",
    "tools-colon": "allowed-tools: Bash(git add:*), Read",
    "tools-flow": "allowed-tools: [Bash(git add:*), Read]",
    "tools-margin": "allowed-tools:\n- Read\n- Bash(git: *)",
    "globs": "globs: **/*.ts",
    "globs-flow": "globs: [*.ts, *.js]",
    "handle": "author: @harbour",
    "nested-handle": "metadata:\n  author: @harbour",
    "nested-colon": "metadata:\n  note: see: this",
    "nested-twice": "metadata:\n  a: b\n  a: c",
    "nested-tab": "metadata:\n\tauthor: harbour",
    "nested-uneven": "metadata:\n    a: b\n  c: d",
    "json": 'metadata: {"claw": {"emoji": "🪢", "requires": {"bins": ["git"]}}}',
    "json-lines": 'metadata:\n  {\n    "claw": {"a": 1,},\n  }',
    "json-margin": 'metadata: {\n"a": 1\n}',
    "hyphen-key-colon": "when-to-use: Use when: tying",
    "snake-key-colon": "when_to_use: Use when: tying",
    "bad-date": "updated: 2026-13-45",
    "no-space": "version:1.0",
    "equals": "version = 1.0",
    "slashes": "// a note",
    "html": "<!-- a note -->",
    "heading": "## Usage",
    "alias": "a: &x 1\nb: *x",
    "binary": "a: !!binary aGk=",
    "python": "a: !!python/object:a.B {}",
    "dots": "...",
}
NAMES = {"title": "Rope Knots (NAME)", "scoped": "harbour/NAME", "colon": "harbour:NAME", "comment": "NAME # mine"}
WHOLE = {
    "all-indented": "---\n  name: NAME\n  description: Ties knots.\n---\nBody text.\n",
    "quoted-keys": '---\n"name": NAME\n"description": Ties knots.\n---\nBody text.\n',
    "hard-space": "---\nname:\u00a0NAME\ndescription:\u00a0Ties knots.\n---\nBody text.\n",
    "crlf-colon": "---\r\nname: NAME\r\ndescription: Use when: tying\r\n---\r\nBody text.\r\n",
    "mark-colon": "\ufeff---\nname: NAME\ndescription: Use when: tying\n---\nBody text.\n",
    "glued": "---\nname: NAME\ndescription: Ties knots.---\nBody text.\n",
    "unclosed-rule": "---\nname: NAME\ndescription: Ties knots.\n\n# Knots\n\nBody text.\n\n---\n\nMore.\n",
}


def skill_probe(name: str, text: str) -> Probe:
    return Probe("skill", name, {f"{name}/SKILL.md": text.replace("NAME", name)})


def prose_probes() -> Iterator[Probe]:
    blocks = {
        **{f"description-{key}": f"name: NAME\ndescription: {text}" for key, text in DESCRIPTIONS.items()},
        **{key: f"name: NAME\ndescription: Ties knots.\n{text}" for key, text in EXTRAS.items()},
        **{f"name-{key}": f"name: {text}\ndescription: Ties knots." for key, text in NAMES.items()},
    }
    texts = {key: f"---\n{block}\n---\nBody text.\n" for key, block in blocks.items()} | WHOLE
    return (skill_probe(f"prose-{key}", text) for key, text in texts.items())
