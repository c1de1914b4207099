"""A validator and linter for repositories of AI-agent skills."""

from skill_lint.errors import SkillLintError
from skill_lint.version import __version__

TYPE_CHECKING = False  # `python -m` runs this file while a repository's `typing.py` could still be imported
if TYPE_CHECKING:
    from skill_lint.scripting.findings import Finding, Fix, Related
    from skill_lint.scripting.run import lint
else:

    def __getattr__(name: str) -> object:
        """The engine is imported on first use, when `__main__` has taken the working folder off the path."""
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"skill_lint.scripting.{'run' if name == 'lint' else 'findings'}"), name)


__all__ = ["Finding", "Fix", "Related", "SkillLintError", "__version__", "lint"]
