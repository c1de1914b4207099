"""The one exception that users see."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


class SkillLintError(Exception):
    """The job cannot be done. The message says why, and the command exits 2."""


@contextmanager
def explaining_system_errors() -> Iterator[None]:
    """What the operating system refuses is no bug of ours, so it becomes a `SkillLintError`."""
    try:
        yield
    except MemoryError as error:
        raise SkillLintError("There is not enough memory.") from error
    except OSError as error:
        try:
            os.getcwd()
        except FileNotFoundError:
            raise SkillLintError("The working folder no longer exists. Change to another one.") from error
        raise SkillLintError(f"{error.filename or 'The system refused'}: {error.strerror or error}.") from error
