"""The example files on a rule's page.

They are fenced blocks under `## Setup`, `## Bad` and `## Good`, whose info string is a language and a path.
With a third word, `escaped`, a block spells bytes as Python does, such as `\\xef`. With `symlink`, it holds
the link's target. Files under `## Before` are the commit that the example is compared with.
"""

import codecs
from pathlib import PurePosixPath

from skill_lint.syntax.markdown import parse_markdown
from skill_lint.text.source import Source


def example_files(page: str, heading: str) -> dict[str, bytes | PurePosixPath]:
    """The files under the heading, together with those under Setup."""
    document = parse_markdown(Source("", page))
    files = {}
    for fence in document.fences:
        section, words = document.section_at(fence.span.start), fence.info.split()
        if section and section.heading.text in ("Setup" * (heading != "Before"), heading) and len(words) > 1:
            content = document.source.slice(fence.content).encode()
            if "escaped" in words[2:]:
                content = codecs.decode(content, "unicode_escape").encode("latin-1")
            files[words[1]] = PurePosixPath(content.decode().strip()) if "symlink" in words[2:] else content
    return files
