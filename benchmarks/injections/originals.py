"""The real skills and harnesses that copies are made from."""

import json
from functools import cache
from pathlib import Path
from random import Random

from ruamel.yaml import YAML, YAMLError

from injections.site import FRONTMATTER, MANIFEST, Injection, Place, Site, UnsuitableError

_MOST_DRAWS = 5000
_MANIFEST = {"name": "", "version": "1.0.0", "description": "One skill.", "author": {"name": "Mara"}, "license": "MIT"}


def find_originals(repositories: list[Path]) -> dict[str, list[list[Path]]]:
    """The main files of each kind of original, by repository. A skill must load, or it could hide a second defect."""
    harnesses = [[main] for root in repositories if (main := root / "skills/main.md").is_file()]
    skills = [[path for path in sorted(root.glob("*/**/SKILL.md")) if _loads(path)] for root in repositories]
    return {"harness": harnesses, "skill": [group for group in skills if group]}


def _loads(path: Path) -> bool:
    try:
        found = FRONTMATTER.match(path.read_text(encoding="utf-8"))
        return bool(found) and YAML(typ="safe", pure=True).load(found[0][:-4]).get("name") == path.parent.name
    except (UnicodeDecodeError, YAMLError):
        return False


@cache
def _read(main: Path) -> tuple[dict[str, bytes], str]:
    """A harness whole, or a skill as the only one of a plugin. Line endings become LF."""
    is_skill = main.name == "SKILL.md"
    root, prefix = (main.parent, f"skills/{main.parent.name}/") if is_skill else (main.parent.parent, "")
    paths = (path for path in sorted(root.rglob("*")) if path.is_file())
    files = {prefix + path.relative_to(root).as_posix(): path.read_bytes().replace(b"\r\n", b"\n") for path in paths}
    if is_skill:
        files[MANIFEST] = json.dumps(_MANIFEST).encode()
    return files, prefix + main.relative_to(root).as_posix()


def draw(injection: Injection, originals: list[list[Path]], name: str, random: Random) -> tuple[Site, list[Place]]:
    """Inject into the first suitable copy. The repository is drawn first, so that the large ones do not dominate."""
    for _ in range(_MOST_DRAWS):
        site = Site(name, *_read(random.choice(random.choice(originals))), random)
        try:
            return site, injection.inject(site)
        except UnsuitableError:
            continue
    raise SystemExit(f"The corpus has no place to {injection.inject.__name__}.")
