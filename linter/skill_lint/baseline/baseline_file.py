"""The baseline file: JSON, sorted, with one finding on each line."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from skill_lint.baseline.entries import BaselineEntry
from skill_lint.errors import SkillLintError
from skill_lint.text.severity import SEVERITIES
from skill_lint.workspace.atomic import staged

_VERSION = 1
_REMEDY = "Mend it, or delete it and run `skill-lint baseline`."


def read_entries(path: Path) -> list[BaselineEntry]:
    stored = _read_json(path)
    if not isinstance(stored, dict) or "version" not in stored:
        raise SkillLintError(f"{path}: this is not a baseline: it has no `version`.")
    if stored["version"] != _VERSION:
        raise SkillLintError(
            f"{path}: this release reads baselines of version {_VERSION}, not {stored['version']!r}. "
            "Upgrade skill-lint."
        )
    if not isinstance(stored.get("findings"), list):
        raise SkillLintError(f"{path}: this is not a baseline: it has no list of `findings`.")
    return [_entry(item, f"{path}: entry {number}") for number, item in enumerate(stored["findings"], 1)]


def _read_json(path: Path) -> Any:
    if not os.path.isfile(path):
        remedy = "Run `skill-lint baseline`, with the same --baseline if you gave one, to write it."
        raise SkillLintError(f"{path}: there is no such baseline file. {remedy}")
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise SkillLintError(f"{path}: the baseline cannot be read: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        place = f"{path}:{error.lineno}:{error.colno}"
        raise SkillLintError(f"{place}: the baseline is not valid JSON: {error.msg}. {_REMEDY}") from error
    except (ValueError, RecursionError) as error:
        raise SkillLintError(f"{path}: the baseline is not valid JSON. {_REMEDY}") from error


def _entry(item: Any, place: str) -> BaselineEntry:
    for key in BaselineEntry._fields:
        if not isinstance(item, dict) or not isinstance(item.get(key), str):
            raise SkillLintError(f"{place} needs a string for `{key}`. {_REMEDY}")
    if item["severity"] not in SEVERITIES:
        raise SkillLintError(f"{place} has an unknown `severity`. {_REMEDY}")
    return BaselineEntry(*(item[key] for key in BaselineEntry._fields))


def write_entries(path: Path, entries: Iterable[BaselineEntry]) -> None:
    lines = ",".join(f"\n    {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in sorted(entries))
    text = f'{{\n  "version": {_VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A file name that is not UTF-8 holds surrogates, and Python's escape for one is also JSON's.
        with staged(path, text.encode(errors="backslashreplace")) as spare:
            os.replace(spare, path)
    except OSError as error:
        raise SkillLintError(f"{path}: the baseline cannot be written: {error.strerror}.") from error
