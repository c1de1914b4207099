import pytest

from support import skill

PATH = "skills/knots/SKILL.md"
KEYS = "name: knots\ndescription: Ties.\n"
BLOCK = f"---\n{KEYS}---\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("rule", "safety", "before", "after"),
    [
        ("not-first", "safe", f"<!--\nMIT\n-->\n\n{BLOCK}# K\n", f"{BLOCK}<!--\nMIT\n-->\n# K\n"),
        ("not-first", "safe", f"<!-- MIT -->\n{BLOCK[:-1]}", f"{BLOCK}<!-- MIT -->"),
        ("not-first", "safe", f"\n\n{BLOCK}", BLOCK),
        ("not-first", "unsafe", f"# K\n{BLOCK}Tie.\n", f"{BLOCK}# K\n\nTie.\n"),
        ("unclosed", "unsafe", f"---\n{KEYS}\n# K\n\nTie.\n\n---\n", f"{BLOCK}\n# K\n\nTie.\n\n---\n"),
        ("unclosed", "unsafe", f"---\n{KEYS}--\n\nTie.\n", f"{BLOCK}\nTie.\n"),
        ("duplicate-key", "safe", skill(extra="name: knots\n"), skill()),
        ("duplicate-key", "safe", skill(extra="metadata:\n  a: b\n  a: b\n"), skill(extra="metadata:\n  a: b\n")),
        ("comment-cuts-value", "safe", skill(description="Knot #7 "), skill(description='"Knot #7" ')),
        ("comment-cuts-value", "safe", skill(description="#1 knot"), skill(description='"#1 knot"')),
        ("comment-cuts-value", "unsafe", skill(description="The # of it"), skill(description='"The # of it"')),
        ("comment-cuts-value", "safe", skill(description="[Beta] #7 x"), skill(description='"[Beta] #7 x"')),
        ("comment-cuts-value", "safe", skill(description="1.10 #7 x"), skill(description='"1.10 #7 x"')),
        ("wrong-type", "safe", skill(description="[Beta]"), skill(description='"[Beta]"')),
        ("wrong-type", "safe", skill(description="\n  Use when: tying"), skill(description='\n  "Use when: tying"')),
        ("wrong-type", "safe", skill(extra="argument-hint: [a] # b\n"), skill(extra='argument-hint: "[a]" # b\n')),
        ("wrong-type", "safe", skill(extra="metadata:\n  v: 1.10\n"), skill(extra='metadata:\n  v: "1.10"\n')),
        ("wrong-type", "unsafe", skill(extra="license: [MIT]\n"), skill(extra='license: "[MIT]"\n')),
        ("misspelt-key", "unsafe", BLOCK.replace("description", "descripton"), BLOCK),
        ("misspelt-key", "unsafe", BLOCK.replace("name", "nmae"), BLOCK),
        ("misspelt-key", "unsafe", skill(extra="when-to-use: x\n"), skill(extra="when_to_use: x\n")),
    ],
)
def test_one_defect_is_one_finding_with_an_exact_fix(repo, rule, safety, before, after, newline):
    repo.write({PATH: before.replace("\n", newline)})
    assert [finding.rule for finding in repo.lint("frontmatter")] == [f"frontmatter/{rule}"]
    assert repo.after_fix("frontmatter") == (safety, {PATH: after.replace("\n", newline).encode()})


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("# Knots\n", "missing"),
        (f"{KEYS}---\n", "missing"),
        (f"----\n{KEYS}----\n", "missing"),
        (skill(description='""'), "missing-field"),
        (skill(extra="description: Another.\n"), "duplicate-key"),
        (skill(extra="metadata: {a: b, a: b}\n"), "duplicate-key"),
        (skill(description="\n  - One\n  - Two"), "wrong-type"),
        (skill(description=">\n  " + "é" * 1025), "field-length"),
    ],
)
def test_nothing_is_invented(repo, text, rule):
    (finding,) = repo.write({PATH: text}).lint("frontmatter")
    assert (finding.rule, finding.severity, finding.fix) == (f"frontmatter/{rule}", "error", None)


@pytest.mark.parametrize(
    "text",
    [
        skill(description="é" * 1024),
        skill(description="C# and https://example.org/#top"),
        skill(description="'Knot #7: ties' # a comment"),
        skill(extra="version: latest\nbackground: No\nallowed-tools: [Read]\ndisplayName: K\nglobs: x\n"),
        skill(extra="metadata:\n  internal: true\n  dependencies: [rope]\n"),
    ],
)
def test_sound_frontmatter_is_fine(repo, text):
    assert repo.write({PATH: text}).lint("frontmatter") == []


def test_other_keys_are_info_unless_strict_or_known(repo):
    repo.write({PATH: skill(extra="mode: fast\n")})
    assert repo.places("frontmatter") == [f"{PATH}:4:1 info frontmatter/unknown-key"]
    assert repo.places("frontmatter", profile="strict") == [f"{PATH}:4:1 warning frontmatter/unknown-key"]
    assert (
        repo.write({"skill-lint.toml": 'rules."frontmatter/unknown-key".known-keys = ["mode"]'}).lint("frontmatter")
        == []
    )


def test_commands_and_subagents_have_their_own_fields(repo):
    repo.write(
        {
            ".claude/commands/bare.md": "Tie it.\n",
            ".claude/commands/tie.md": "---\nargument-hint: [rope]\n---\n",
            ".claude/agents/fine.md": skill("rigger", extra="tools: Read\nmaxTurns: 3\n"),
            ".claude/agents/nameless.md": "---\ndescription: Rigs.\n---\n",
            ".claude/agents/tools.md": skill("splicer", extra="allowed-tools: Read\n"),
        }
    )
    assert repo.places("frontmatter") == [
        ".claude/agents/nameless.md:1:1 error frontmatter/missing-field",
        ".claude/agents/tools.md:4:1 warning frontmatter/misspelt-key",
        ".claude/commands/bare.md:1:1 info frontmatter/undescribed-command",
        ".claude/commands/tie.md:1:1 info frontmatter/undescribed-command",
        ".claude/commands/tie.md:2:16 info frontmatter/wrong-type",
    ]


@pytest.mark.parametrize(
    ("text", "default", "strict"),
    [
        (skill(extra="version: 1.0.0-rc.1\n"), None, "invalid-version"),
        (skill(extra="version: 1.0\n"), "invalid-version", "invalid-version"),
        (skill(name="ab"), None, "field-length"),
        (skill(description="Ties."), None, "field-length"),
        (skill(description="x" * 201), None, "field-length"),
        (skill(extra="priority: 1001\n"), "invalid-value", "invalid-value"),
        (skill(extra="priority: high\n"), "wrong-type", "wrong-type"),
        (skill(extra="critical: 1\n"), "wrong-type", "wrong-type"),
        (skill(extra="category: main\npriority: 0\ncritical: true\ntriggers: [tie]\nauthor: A\n"), None, None),
    ],
)
def test_the_harness_field_table(repo, text, default, strict):
    repo.write({"skills/main.md": text})
    for profile, rule in (("default", default), ("strict", strict)):
        found = [finding.rule for finding in repo.lint("frontmatter", profile=profile)]
        assert found == ([f"frontmatter/{rule}"] if rule else [])
