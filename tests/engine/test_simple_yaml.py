"""The YAML accelerator may change the speed and nothing else."""

import random

import pytest

from skill_lint.syntax.frontmatter import parse_frontmatter
from skill_lint.syntax.simple_yaml import parse_simple_yaml
from skill_lint.syntax.yaml_nodes import parse_yaml
from skill_lint.text.source import Source
from skill_lint.text.span import Span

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


def accepted(text):
    """Compared as text, since `1 == 1.0 == True`."""
    simple = parse_simple_yaml("---\n" + text + "---\n", Span(4, 4 + len(text)))
    assert simple is None or repr(simple) == repr(parse_yaml(text, 4)), text
    return simple is not None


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


@pytest.mark.parametrize("text", EVERYDAY)
def test_everyday_yaml_is_accepted(text):
    assert accepted(text)


@pytest.mark.parametrize("make", [mutated, assembled])
def test_on_random_text(make):
    chooser = random.Random(1)
    assert sum(accepted(make(chooser)) for _ in range(4000)) > 400


def test_on_the_corpus(corpus):
    texts = {path.read_bytes().decode(errors="replace") for path in corpus.rglob("*.y*ml")}
    for path in corpus.rglob("*.md"):
        source = Source.decode(path.name, path.read_bytes())
        if frontmatter := parse_frontmatter(source, is_expected=False):
            texts.add(source.slice(frontmatter.content))
    assert sum(map(accepted, texts)) > 0.9 * len(texts)
