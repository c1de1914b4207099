"""Paths that exist only on one person's machine."""

from skill_lint.api import pattern

_MACHINE_PATH = pattern(r"file:|/(?:Users|home|root|tmp|Volumes|mnt/[a-z])/|/?[a-zA-Z]:[\\/]")


def is_machine_path(target: str) -> bool:
    return _MACHINE_PATH.match(target) is not None
