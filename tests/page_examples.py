"""The example files on a rule's page.

They are fenced blocks under `## Setup`, `## Bad` and `## Good`, whose info string is a language and a path.
With a third word, `escaped`, a block spells bytes as Python does, such as `\\xef`.
"""

import codecs

from skill_lint.syntax.markdown import parse_markdown
from skill_lint.text.source import Source


def example_files(page: str, heading: str) -> dict[str, bytes]:
    """The files under the heading, together with those under Setup."""
    document = parse_markdown(Source("", page))
    files = {}
    for fence in document.fences:
        section, words = document.section_at(fence.span.start), fence.info.split()
        if section and section.heading.text in ("Setup", heading) and len(words) > 1:
            content = document.source.slice(fence.content).encode()
            if "escaped" in words[2:]:
                content = codecs.decode(content, "unicode_escape").encode("latin-1")
            files[words[1]] = content
    return files
