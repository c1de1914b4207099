"""SKILL.md files on which hosts may disagree. `NAME` stands for the probe's name, which is also its folder."""

from collections.abc import Iterator

from .probe import Link, Probe

BODY = "Body text.\n"
KEYS = "name: NAME\ndescription: Ties knots.\n"
PLAIN = f"---\n{KEYS}---\n{BODY}"

TYPES = {
    "text": "word",
    "empty": '""',
    "blank": '" "',
    "null": "",
    "tilde": "~",
    "int": "7",
    "float": "1.10",
    "true": "true",
    "yes": "yes",
    "true-text": '"true"',
    "date": "2026-01-02",
    "list": "[a, b]",
    "no-items": "[]",
    "numbers": "[1, 2]",
    "map": "{a: b}",
    "maps": "\n  - a: b",
}
FIELDS = [
    "description",
    "license",
    "compatibility",
    "metadata",
    "allowed-tools",
    "argument-hint",
    "disable-model-invocation",
    "user-invocable",
    "model",
    "context",
    "version",
    "when_to_use",
    "hooks",
]

# Each is tried as the description, under another key, and one level down.
VALUES = {
    "colon": "Ties. Use when: sailing",
    "colon-last": "Use when:",
    "colon-tight": "Ties a:b at http://a.example",
    "colon-wrapped": "Ties. Use when: sailing\n    or climbing",
    "colon-second-line": "Ties knots\n    when: sailing",
    "colon-quotes": 'Use when: it\'s "wet"',
    "colon-comment": "Use when: wet # note",
    "hash": "Ties #1 knots",
    "hash-first": "#1 in knots",
    "at": "@sailors tie knots",
    "backtick": "`tie` makes knots",
    "star": "*Ties* knots",
    "bold": "**Use**: knots",
    "alias": "*missing",
    "anchor": "&a Ties knots",
    "bang": "!important knots",
    "tag-str": "!!str Ties",
    "percent": "%d knots",
    "dash": "- Ties knots",
    "question": "? Ties knots",
    "comma": ", Ties knots",
    "brackets": "[from] [to]",
    "bracket-open": "[from",
    "bracket-text": "[Beta] Ties knots",
    "braces": "{{ template }}",
    "angle": "<rope: length>",
    "pipe-text": "| Ties knots",
    "greater-text": "> Ties knots",
    "quote-open": '"Ties knots',
    "quote-then-text": '"Ties" knots',
    "quote-inside": '"Ties "wet" knots"',
    "apostrophe": "'It's a knot'",
    "bad-escape": '"Ties C:\\dir"',
    "quote-unindented": '"Ties\nknots"',
    "plain-unindented": "Ties\nknots",
    "literal": "|\n    Ties: knots\n    # too",
    "folded": ">-\n    Ties\n\n    knots",
    "literal-unindented": "|\nTies knots",
    "literal-rule": "|\n    Ties\n    ---\n    knots",
    "flow-unindented": "[a,\nb]",
    "tab-inside": "Ties\tknots",
    "tab-after": "Ties knots\t",
    "control": "Ties \x07 knots",
    "delete": "Ties \x7f knots",
    "nul": "Ties \x00 knots",
    "next-line": "Ties \x85 knots",
    "line-separator": "Ties \u2028 knots",
    "surrogate-escape": '"Ties \\ud83e\\udea2"',
}

NAMES = {
    "capital": "Name-Capital",
    "underscore": "name_underscore",
    "dot": "name.dot",
    "space": "name space",
    "colon": "name:colon",
    "slash": "name/slash",
    "backslash": "name\\backslash",
    "plus": "name+plus",
    "at": "name@at",
    "brackets": "name (brackets)",
    "two-hyphens": "name--two",
    "first-hyphen": "-name",
    "last-hyphen": "name-",
    "first-dot": ".name",
    "first-underscore": "_name",
    "first-digit": "3d-name",
    "accent": "nœuds",
    "han": "结绳",
    "emoji": "name-🪢",
    "padded": '" name-padded "',
    "literal": "|\n  name-literal",
    "other": "another-name",
    "claude": "claude-name",
    "64": "a" * 64,
    "65": "a" * 65,
    "300": "a" * 300,
    "64-wide": "é" * 64,
    "65-wide": "é" * 65,
    "40-astral": "𐐨" * 40,
    **{f"is-{kind}": value for kind, value in TYPES.items() if kind != "true-text"},
}

FRONTMATTER = {
    "no-name": "description: Ties knots.\n",
    "no-description": "name: NAME\n",
    "no-keys": "",
    "blank-line": "\n",
    "only-comment": "# note\n",
    "only-text": "Ties knots.\n",
    "is-list": "- name: NAME\n- description: Ties knots.\n",
    "is-json": '{"name": "NAME", "description": "Ties knots."}\n',
    "capital-keys": "Name: NAME\nDescription: Ties knots.\n",
    "quoted-keys": '"name": NAME\n"description": Ties knots.\n',
    "spaced-keys": "name : NAME\ndescription : Ties knots.\n",
    "tight-keys": "name:NAME\ndescription:Ties knots.\n",
    "tight-description": "name: NAME\ndescription:Ties knots.\n",
    "wide-colon": "name: NAME\ndescription： Ties knots.\n",
    "tab-after-colon": "name:\tNAME\ndescription:\tTies knots.\n",
    "indented": "  name: NAME\n  description: Ties knots.\n",
    "second-indented": "name: NAME\n  description: Ties knots.\n",
    "first-indented": " name: NAME\ndescription: Ties knots.\n",
    "nested-keys": "skill:\n  name: NAME\n  description: Ties knots.\n",
    "twice-name": KEYS + "name: NAME\n",
    "twice-description": KEYS + "description: Ties more.\n",
    "twice-other": KEYS + "tags: a\ntags: b\n",
    "twice-hint": KEYS + "argument-hint: a\nargument-hint: b\n",
    "twice-metadata": KEYS + "metadata:\n  a: b\nmetadata:\n  c: d\n",
    "twice-nested": KEYS + "metadata:\n  a: b\n  a: c\n",
    "tab-indent": KEYS + "metadata:\n\ta: b\n",
    "tab-list": KEYS + "tags:\n\t- a\n",
    "tab-line": "name: NAME\n\t\ndescription: Ties knots.\n",
    "uneven-indent": KEYS + "metadata:\n    a: b\n  c: d\n",
    "stray-text": KEYS + "Some words\n",
    "stray-item": KEYS + "- item\n",
    "alias-value": "name: NAME\nx: &d Ties knots.\ndescription: *d\n",
    "merge": "x: &b\n  description: Ties knots.\nname: NAME\n<<: *b\n",
    "number-key": KEYS + "1: a\n",
    "null-key": KEYS + "~: a\n",
    "list-key": KEYS + "[a, b]: c\n",
    "document-end": KEYS + "...\n",
    "second-document": KEYS + "...\nx: y\n",
    "dashes-in-value": "name: NAME\ndescription: Ties --- knots.\n",
    "dashes-in-quotes": 'name: NAME\ndescription: "Ties --- knots."\n',
    "dashes-in-comment": "name: NAME\n# --- Body text\ndescription: Ties knots.\n",
    "short-text": KEYS + "metadata:\n  short-description: Knots\n",
    "short-number": KEYS + "metadata:\n  short-description: 7\n",
    "short-list": KEYS + "metadata:\n  short-description: [a]\n",
    "short-long": KEYS + f"metadata:\n  short-description: {'a' * 1100}\n",
    "deep": KEYS + f"x: {'[' * 40}{']' * 40}\n",
    "long-compatibility": KEYS + f"compatibility: {'a' * 501}\n",
    "long-hint": KEYS + f"argument-hint: {'a' * 2000}\n",
    **{
        f"long-{kind}-{count}": f"name: NAME\ndescription: {letter * count}\n"
        for kind, letter, counts in (
            ("ascii", "a", (1024, 1025, 1537, 20000)),
            ("han", "结", (400, 1024, 1025)),
            ("astral", "🪢", (512, 513, 1024, 1025)),
        )
        for count in counts
    },
    "long-literal": f"name: NAME\ndescription: |\n  {'a' * 1024}\n",
    "long-padded": f'name: NAME\ndescription: "  {"a" * 1024}  "\n',
}

FILES = {
    "plain": PLAIN,
    "crlf": PLAIN.replace("\n", "\r\n"),
    "crlf-colon": PLAIN.replace("Ties", "Use: ties").replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "mark": "\ufeff" + PLAIN,
    "mark-twice": "\ufeff\ufeff" + PLAIN,
    "mark-colon": "\ufeff" + PLAIN.replace("Ties", "Use: ties"),
    "latin-description": PLAIN.replace("knots", "n\udce6uds"),
    "latin-body": PLAIN + "n\udce6uds\n",
    "nul-body": PLAIN + "a\0b\n",
    "empty": "",
    "body-only": "# Knots\n\n" + BODY,
    "heading-only": "# Knots\n",
    "no-body": f"---\n{KEYS}---\n",
    "no-last-newline": f"---\n{KEYS}---",
    "name-only-no-body": "---\nname: NAME\n---\n",
    "large-body": PLAIN + "Body text.\n" * 30_000,
    "no-opening": f"{KEYS}---\n{BODY}",
    "no-closing": f"---\n{KEYS}\n{BODY}",
    "no-closing-no-body": f"---\n{KEYS}",
    "no-closing-heading": f"---\n{KEYS}\n# Knots\n",
    "no-closing-rule": f"---\n{KEYS}\n# Knots\n\n{BODY}\n---\n\n{BODY}",
    "two-blocks": f"---\nx: y\n---\n{PLAIN}",
    "toml": f'+++\nname = "NAME"\ndescription = "Ties knots."\n+++\n{BODY}',
    "fenced": f"```yaml\n{PLAIN}```\n",
    **{
        f"before-{kind}": text + PLAIN
        for kind, text in {"blank": "\n", "space": " ", "comment": "<!-- a -->\n", "title": "# A\n"}.items()
    },
    **{
        f"{side}-{kind}": f"{opening}\n{KEYS}{closing}\n{BODY}"
        for kind, line in {
            "space": "--- ",
            "tab": "---\t",
            "no-break-space": "---\xa0",
            "four": "----",
            "two": "--",
            "word": "---yaml",
            "comment": "--- # a",
            "dots": "...",
            "indented": "  ---",
            "blank-after": "---\n",
        }.items()
        for side, opening, closing in (("opening", line, "---"), ("closing", "---", line))
    },
    "closing-joined": f"---\n{KEYS.rstrip()}---\n{BODY}",
}
ENCODINGS = {"utf-16-le": "\ufeff", "utf-16-be": "\ufeff", "utf-32-le": "\ufeff"}

PLACES = {
    "two-deep": {"group/NAME/SKILL.md": PLAIN},
    **{f"deep-{n}": {"a/" * (n - 1) + "NAME/SKILL.md": PLAIN} for n in (3, 5, 6, 7, 8)},
    "hidden-folder": {".NAME/SKILL.md": PLAIN},
    "hidden-group": {".group/NAME/SKILL.md": PLAIN},
    "underscore-folder": {"_NAME/SKILL.md": PLAIN},
    "lower-case-file": {"NAME/skill.md": PLAIN},
    "capital-suffix": {"NAME/SKILL.MD": PLAIN},
    "inside-skill": {"outer/SKILL.md": PLAIN.replace("NAME", "outer"), "outer/NAME/SKILL.md": PLAIN},
    "linked-file": {"NAME/SKILL.md": Link("source.md"), "NAME/source.md": PLAIN},
    "linked-folder": {"NAME": Link("../../elsewhere/NAME"), "../../elsewhere/NAME/SKILL.md": PLAIN},
}


def text_probe(name: str, text: str) -> Probe:
    return Probe("skill", name, {f"{name}/SKILL.md": text.replace("NAME", name)})


def keys_probe(name: str, keys: str) -> Probe:
    return text_probe(name, f"---\n{keys}---\n{BODY}")


def place_probe(name: str, files: dict[str, str | Link]) -> Probe:
    def filled(content: str | Link) -> str | Link:
        return (
            Link(content.target.replace("NAME", name)) if isinstance(content, Link) else content.replace("NAME", name)
        )

    return Probe("skill", name, {path.replace("NAME", name): filled(content) for path, content in files.items()})


def skill_probes() -> Iterator[Probe]:
    for field in FIELDS:
        others = "name: NAME\n" if field == "description" else KEYS
        for kind, value in TYPES.items():
            yield keys_probe(f"{field.replace('_', '-')}-is-{kind}", f"{others}{field}: {value}\n")
    for kind, value in VALUES.items():
        yield keys_probe(f"description-{kind}", f"name: NAME\ndescription: {value}\n")
        yield keys_probe(f"hint-{kind}", f"{KEYS}argument-hint: {value}\n")
        yield keys_probe(f"nested-{kind}", f"{KEYS}metadata:\n  note: {value}\n")
    for kind, value in NAMES.items():
        yield keys_probe(f"name-{kind}", f"name: {value}\ndescription: Ties knots.\n")
    yield from (keys_probe(f"keys-{kind}", keys) for kind, keys in FRONTMATTER.items())
    yield from (text_probe(f"file-{kind}", text) for kind, text in FILES.items())
    for name, mark in ENCODINGS.items():
        yield Probe("skill", name, {f"{name}/SKILL.md": (mark + PLAIN.replace("NAME", name)).encode(name)})
    yield from (place_probe(f"place-{kind}", files) for kind, files in PLACES.items())
