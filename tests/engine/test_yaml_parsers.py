"""The C parser may change the speed and nothing else."""

import random

import pytest

from skill_lint.syntax import yaml_nodes
from skill_lint.syntax.frontmatter import parse_frontmatter
from skill_lint.syntax.nodes import ParseError
from skill_lint.text.source import Source
from support import skill

needs_c = pytest.mark.skipif(not yaml_nodes.CParser, reason="ruamel.yaml.clib has no wheel for this platform")
EVERYDAY = [
    "name: knots\ndescription: 'It''s: a #1'\r\nlicense:  \"MIT \\\"0\\\"\"\n",
    "a: >-\n  One\n  two\n\n  - three\n    four\nb: |\n    # x\n\n    y\n\n# the end\n",
    "metadata:\n  version: 1.2.0\n  # why\n  rank: 1.10\n  on: true\n  day: 2026-01-02\n  none:\nz: 7\n",
    "tools:\n- Read\n- Bash(git:*)\nby:\n  - name: é 🪢\n    tags: [a b, 'c', 2]\n  - - x\nempty: []\n",
    "description: One line\n  and another, with http://a.example/#b\nhint: <path>\ntools:\n  [Read]\n",
]
PIECES = [
    *"ab é:#'\"\\-,[]{}&*!|>%@`~=?<+._01e\t\xa0\x85\r",
    "true",
    "Null",
    "''",
    "- ",
    ": ",
    "\n",
    "  ",
    "\n  ",
    "0x",
]
VALUES = ["", "a", "b c", "'q'", '"d"', "[a, b]", "[]", "|", "|-", ">", ">-", "1", "1.5", "1.2.3", "true", "# c", "<<"]


def read(text):
    """As text, since `1 == 1.0 == True`."""
    try:
        return repr(yaml_nodes.parse_yaml(text, 4))
    except ParseError as error:
        return repr(error.fault)


def assert_agreement(texts, monkeypatch):
    with_c = list(map(read, texts))
    monkeypatch.setattr(yaml_nodes, "CParser", None)
    for text, expected in zip(texts, with_c, strict=True):
        assert read(text) == expected, text


def mutated(chooser):
    text = chooser.choice(EVERYDAY)
    for _ in range(chooser.randint(1, 3)):
        at = chooser.randrange(len(text))
        text = text[:at] + chooser.choice(["", *PIECES]) + text[at + chooser.choice([0, 0, 1, 4]) :]
    return text


def assembled(chooser):
    text = "k:"
    for _ in range(chooser.randint(1, 5)):
        noise = "".join(chooser.choices(PIECES, k=chooser.choice([0, 0, 0, 1, 3])))
        text += f" {chooser.choice(VALUES)}{noise}" + chooser.choice(["\n", "\n", "\r\n", "\n\n", " \n", "\n   \n"])
        start = " " * chooser.choice([0, 0, 1, 2, 2, 4]) + chooser.choice(["k:", "y-z:", "-", "- k:", "text", "#"])
        whole, text = text, text + start
    return whole


@needs_c
def test_everyday_yaml_needs_only_the_c_parser(monkeypatch):
    monkeypatch.setattr(yaml_nodes._Loader, "parse", None)
    assert all(yaml_nodes.parse_yaml(text).pairs for text in EVERYDAY)


@needs_c
def test_where_the_parsers_differ(monkeypatch):
    texts = ["a: [Bash(make:*), https://x]", "a: b\tc", "a: |#\n", "a: ! &b c", "a: {? }", ">\n#a\n", "&a: b"]
    assert_agreement([*texts, "a: ['b':c]", "a: |\n \n  b\n", "%YAML 1.1\n---\na: on", "a: b\u2028c"], monkeypatch)


@needs_c
@pytest.mark.parametrize("make", [mutated, assembled])
def test_on_random_text(make, monkeypatch):
    chooser = random.Random(1)
    assert_agreement([make(chooser) for _ in range(1500)], monkeypatch)


@needs_c
def test_on_the_corpus(corpus, monkeypatch):
    texts = {path.read_bytes().decode(errors="replace") for path in corpus.rglob("*.y*ml")}
    for path in corpus.rglob("*.md"):
        source = Source.decode(path.name, path.read_bytes())
        if frontmatter := parse_frontmatter(source, is_expected=False):
            texts.add(source.slice(frontmatter.content))
    assert_agreement(sorted(texts), monkeypatch)


@needs_c
def test_findings_are_the_same_where_the_c_parser_is_not_installed(repo, tmp_path_factory):
    chooser, absent = random.Random(2), tmp_path_factory.mktemp("absent")
    (absent / "_ruamel_yaml.py").write_text("raise ImportError", encoding="utf-8")
    repo.write({f"s{n}/SKILL.md": skill(f"s{n}", extra=mutated(chooser) + "\n") for n in range(60)})
    with_c, without = (repo.run("--no-cache", env=env).stdout for env in ({}, {"PYTHONPATH": str(absent)}))
    assert "frontmatter/invalid-yaml" in with_c
    assert with_c == without


@pytest.mark.parametrize("level", ["[", "[\n", "{a: ", "[ # a long comment hides it\n", "- ", "? "])
def test_deep_nesting_is_refused_before_it_can_crash_the_process(repo, level):
    repo.write({"knots/SKILL.md": skill(), "knots/agents/openai.yaml": level * (400_000 // len(level))})
    done = repo.run("--no-cache")
    assert done.returncode in (0, 1)
    assert "nested more than 64 levels" in " ".join(done.stdout.split())
