"""The one exception that users see."""


class SkillLintError(Exception):
    """The job cannot be done. The message says why, and the command exits 2."""
