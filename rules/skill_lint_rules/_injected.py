"""The commands that Claude Code runs when it loads a skill or a command, before anyone has read it."""

from skill_lint.api import pattern

INLINE = pattern(r"!`(?<!\S!`)([^`]++)`")
BLOCK = pattern(r"```!\s*+([^`]*+)```")
