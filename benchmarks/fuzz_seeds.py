"""For each fuzz target, the inputs to start from and the pieces of syntax to splice into them."""

HEAD = "---\nname: a\ndescription: Ties knots. Use when tying.\n"
YAML = [
    "name: a\ndescription: Ties knots,\n  and more\n# note\nversion: 1.10",
    "a: |\n  b\n\n   c\nd: >-\n  e\n  f\n\n  g\nh:",
    "a:\n- b: 1\n  c: [d, 'e''f', \"g\\\"\"]\n- - h\ni:\n  j: true\r\n  k: 2020-01-01",
    "a: 1.2.3\nb: 1 2\nc:\n  d\ne: []",
]
MARKDOWN = [
    "# A\n\nB *c* `d` [e](f.md#g 'h') ![i](<j k>) <http://l.m> [n][o]\n\n[o]: p.md\n",
    "A\n===\n\n> - b\n>   ```py\n>   c\n>   ```\n\n1. d\n\n       e\n",
    "| a | b |\n|---|:-:|\n| `c|` | [d](e) \\| é |\n\n<a href='b.md' id=c>\n<!-- d -->\n~~~\n",
]
HARNESS = [
    '## Workflow\n\n### Step 1: a\n\nSkill("sub-a"), see `references/a.md`. TODO: $1 /Users/a/b\n\n### Step 3\n',
    "## Quality Gates\n\n| Gate | a |\n|-|-|\n| G1 | a |\n\n- U1-U6: all 6 gates\n\n## Output Format\n```\n## A\n```",
]
YAML_WORDS = [
    *(": ", ":\n", "\n", "\r\n", "\n  ", "\n- ", "- ", " #", "|", "|-", ">", ">-", "[", "]", ", ", "'", '"', '\\"'),
    *("true", "null", "~", "<<", "1.0", "1e3", "0x1", "1_0", ".inf", "-", "? ", "é", "٣", "---", "...", "="),
]
FULL_YAML_WORDS = [*YAML_WORDS, "&a ", "*a", "!!int ", "!!float ", "!!bool ", "{", "}", "\t", "\r", "\ufeff", "\u2028"]
MARKDOWN_WORDS = [
    *("\n", "\n\n", "\r\n", "    ", "\t", "> ", "- ", "1. ", "## ", "```", "~~~", "| a ", "|---", "|\n", "[a]", "!["),
    *("(b.md)", "]: ", "<!--", "-->", "<a href=", "é", "🪢", "\ufeff", "===\n", "\xa0", "&amp;", "\\", "**", "[^a]"),
]

SEEDS = {
    "yaml": YAML,
    "frontmatter": [
        *(f"---\n{text}\n---\nBody\n" for text in YAML),
        "<!-- a -->\n---\nname: a: b\nmetadata:\n  c: [d\n\te: 'f\n--\n\n# G\n",
        '---\na: &a {b: !!int 1, c: "\\ud800"}\nd:\n  <<: *a\n---\n',
        "%YAML 1.1\n---\n? [a]\n: 1:2\nb: 0o7\n",
    ],
    "json": [
        '{"a": [1, -2.5e3, true, null], "b": {"c": "\\u00e9\\n\\ud83e"}}',
        '[1, /* a */ {"b": "",},] // c',
        ' "é" ',
    ],
    "markdown": MARKDOWN,
    "rules": [
        *(f"{HEAD}---\n{text}" for text in (*MARKDOWN, *HARNESS)),
        HEAD + "allowed-tools: Bash(a:*), Raed\nmetadata:\n  version: 1.0\ndependencies: [b]\nlicence: c #d\n---\n",
        HEAD + "hooks:\n  Stop:\n  - hooks:\n    - type: command\ncontext: fork\nname: B: c\n---\n",
    ],
    "suppressions": [
        "<!-- skill-lint: disable a, b -- c -->\nd\n<!-- skill-lint: enable a -->\n<!-- skill-lint-disable-file e -->",
        "> <!-- skill-lint: disable-next-line a -->\n> <!-- skill-lint: disable-next-line b -->\n>\n> c\n",
        "---\na: b # skill-lint: disable-next-line c\n---\n",
        "# skill-lint: disable a\nb: '# skill-lint: enable'\n# skill-lint: enable\n",
    ],
    "dependencies": [
        "1.2.3\n>=1.0, <2 || ^3.x",
        "v1.2-a.1+b\n1.0.0-a - 2.0.0",
        "1\na@~1.2, b[c]>=2, ./d.md",
        '1.0\n[{"name": "a", "version": "^1", "type": "skill"}, {"skills": "b-c d-e", "optional": {"f": "1.x"}}]',
    ],
    "globs": ["a/b/a/c.md\n**/a/**/*.md\n!a/**", "a/ab/b/\n/a/**/*a*b/**/b/\n!b", "a/b/c/d\n**/[a-c]/**/?/**/d"],
    "reports": [
        "## Analysis\n\n**L1:** A claim [1].[^a]\n\n## Sources\n\n1. B (2020), http://c.d Tier 1\n   - e\n\n[^a]: f\n",
        "```markdown\n---\nLIMITATION NOTICE\n\n**Sources:** a; b\n\n| Source | Tier |\n|-|-|\n| c | 2 |\n```\n",
        "> ## Disclosure\n> a\n\n=== Evidence ===\nSummary: b\n",
    ],
    "expressions": ["a.b[?c > `1`].d | length(@)", "{a: b[0:2], c: [d, 'e']} || !not_null(*, &\"f\")"],
}
WORDS = {
    "yaml": YAML_WORDS,
    "frontmatter": [*FULL_YAML_WORDS, "---\n", "name: ", "\n\n# "],
    "json": [*'{}[],:"\\', "true", "null", "NaN", "1e999", "-0", "\\u", "\\ud83e", "//", "/*", "*/", "\xa0", "٣"],
    "markdown": MARKDOWN_WORDS,
    "rules": [*MARKDOWN_WORDS, *FULL_YAML_WORDS, "TODO", "references/a.md", "Step 1", "G1", "Ã©", "\u202e", "<<<<<<< "],
    "suppressions": [
        "<!-- ",
        " -->",
        "# ",
        "skill-lint: ",
        "disable",
        "-next-line ",
        "enable",
        " -- ",
        "\r",
        "\n",
        "> ",
    ],
    "dependencies": [
        *"^~*x@,-+.",
        ">=",
        "==",
        " || ",
        " - ",
        "latest",
        "0",
        "٣",
        "²",
        '"spec":',
        '"required":',
        "null",
    ],
    "globs": ["**/", "/**", "*", "?", "/", "[^/]", "[!a]", "\\", "!", "\n", "a/", "(?:.+/)?"],
    "reports": [*MARKDOWN_WORDS, "Sources", "Tier ", "http://", "www.", "doi:10.1/", "[1]", ":**"],
    "expressions": [*"[]{}().*@&|!`'\":,", "[?", "[]", "==", "merge(", "-1", "\\u"],
}
