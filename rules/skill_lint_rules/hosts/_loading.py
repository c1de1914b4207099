"""The commands that an author means Claude Code to run as a file loads."""

import re

from skill_lint.api import MarkdownFile
from skill_lint.toolkit import span_at
from skill_lint_rules._injected import BLOCK, INLINE
from skill_lint_rules.hosts._report import may_be_for_claude_code


def commands_run_at_load(file: MarkdownFile) -> list[re.Match[str]]:
    """The first group is the command. `hosts/accidental-command` has those in samples."""
    document, text = file.document, file.document.text
    if ("!`" not in text and "`!" not in text) or not may_be_for_claude_code(file):
        return []
    samples = sorted((*(fence.content for fence in document.fences), *document.code_spans))
    found = (*INLINE.finditer(text, document.body.start), *BLOCK.finditer(text, document.body.start))
    return [each for each in found if not span_at(samples, each.start())]
