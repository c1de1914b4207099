"""A skill's `agents/openai.yaml` is not what Codex expects.

Codex still loads the skill, but leaves out the faulty part: its icon, its label, its policy or a tool that it
needs. A key that is not known, and resembles no known one, is info.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```yaml skills/knots/agents/openai.yaml
interface:
  brand_color: blue
```

## Good

```yaml skills/knots/agents/openai.yaml
interface:
  brand_color: "#1F6FEB"
```
"""

from collections.abc import Mapping

from skill_lint.api import Problem, Problems, Repository, TaggedData, data_rule, did_you_mean, quoted
from skill_lint.toolkit import METADATA, bundled_mismatches, paths, syntax_problems


def _files(repository: Repository) -> Mapping[str, str]:
    """Each file is tagged with the assets of its skill, which its icons must be among."""
    listing, files = repository.listing, {}
    for path in METADATA.files(repository):
        folder = paths.parent(paths.parent(path))
        assets = paths.join(folder, "assets")
        is_known = listing.status(assets) != "unknown" and not any(paths.is_within(p, assets) for p in listing.symlinks)
        below = sorted(paths.relative(asset, folder) for asset in listing.files_below(assets))
        files[path] = "\n".join(below) if is_known else "*"
    return files


@data_rule("hosts/openai-yaml", "warning", files=_files)
def check(file: TaggedData) -> Problems:

    for problem in syntax_problems(file.data, METADATA.noun):
        yield problem._replace(fix=None, severity="info" if problem.severity == "info" else None)
    root = file.data.root
    if not root or root.kind == "null":
        return
    found = bundled_mismatches(root, "openai-agent.schema.json")
    for each, keyword, steps in found:
        is_new_key = keyword == "additionalProperties" and not each.help.startswith("Did you mean")
        advice = 'Write the colour as `"#RRGGBB"`, in quotes.' if steps[-1:] == ("brand_color",) else each.help
        yield Problem(each.message, each.span, advice, severity="info" if is_new_key else None)
    assets = file.tag.split("\n")
    for key in ("icon_small", "icon_large") if file.tag != "*" else ():
        icon = root.at(("interface", key))
        if (
            icon
            and icon.string
            and icon.span not in (each.problem.span for each in found)
            and paths.join("", icon.raw) not in assets
        ):
            advice = did_you_mean(icon.raw, assets) or "Add the file under `assets/`, or remove the key."
            yield Problem(f"The icon {quoted(icon.raw)} is not among the skill's assets.", icon.span, advice)
