"""What the hosts that were run make of a manifest's fields.

Their schemas hold what the host refuses, but for the keys under `x-tolerated`. `x-reserved` holds its maker's names.
"""

from collections.abc import Iterator, Sequence

import skill_lint_schemas
from skill_lint.api import Node, Problem, pattern, quoted
from skill_lint.toolkit import KEBAB_CASE

RUN_SHAPES = {
    "claude-plugin": "Claude Code",
    "claude-marketplace": "Claude Code",
    "codex-plugin": "Codex",
    "codex-marketplace": "Codex",
    "gemini-extension": "Gemini CLI",
}
Steps = tuple[str | int, ...]

_SEMANTIC = pattern(r"(?:(?:0|[1-9][0-9]*+)\.){2}(?:0|[1-9][0-9]*+)(?:-[0-9A-Za-z.-]++)?(?:\+[0-9A-Za-z.-]++)?")
_STYLES = {
    "name": (KEBAB_CASE, "kebab-case", "Use lower-case letters, digits and single hyphens."),
    "version": (_SEMANTIC, "a semantic version", "Use three numbers, as in `1.2.0`."),
}
_SEPARATORS = pattern(r"[^a-z0-9]+")


def judged_by_host(
    root: Node, shape: str, mismatches: Sequence[tuple[Problem, Steps]], *, is_strict: bool
) -> Iterator[Problem]:
    """The mismatches with their consequence, and what no schema can say."""
    host, tolerated = RUN_SHAPES[shape], skill_lint_schemas.load(f"{shape}.schema.json").get("x-tolerated", ())
    for problem, steps in mismatches:
        # Codex calls a plugin with no name by its folder.
        if steps[0] in tolerated if steps else (shape == "codex-plugin" and root.kind == "map"):
            outcome = f"{host} loads the plugin without it."
            if shape == "claude-plugin":
                outcome = "`claude plugin validate` fails, and older versions of Claude Code refuse the plugin."
            yield problem._replace(message=f"{problem.message} {outcome}", severity="warning")
        else:
            is_entry = steps[:1] == ("plugins",) and len(steps) > 1
            whole = "plugin" if "marketplace" not in shape or is_entry else "marketplace"
            yield problem._replace(message=f"{problem.message} {host} cannot load the {whole}.", severity=None)
    taken = {problem.span for problem, _ in mismatches}
    for problem in (each for each in (*_reserved(root, shape), *_style(root, shape)) if each.span not in taken):
        taken.add(problem.span)
        # These names and versions load, and changing one would break every install.
        yield problem._replace(severity="info") if problem.severity and not is_strict else problem


def _reserved(root: Node, shape: str) -> Iterator[Problem]:
    reserved, name = skill_lint_schemas.load(f"{shape}.schema.json").get("x-reserved"), root.get("name")
    if not reserved or not name or not name.string:
        return
    maker = root.get("owner") or root.get("author")
    if maker and (
        (maker.text("name") or "").startswith("Anthropic") or (maker.text("email") or "").endswith("@anthropic.com")
    ):
        return
    is_plugin, spelt = shape == "claude-plugin", name.raw
    if shape != "codex-marketplace":
        spelt = spelt.lower().replace(".", "-").replace("_", "-" if is_plugin else "_").rstrip("-")
    joined, starts = _SEPARATORS.sub("", spelt), tuple(reserved.get("starts", ()))
    if (
        spelt in reserved["names"]
        or any(form.startswith(starts) for form in (spelt, joined))
        or any(part in joined for part in reserved.get("parts", ()))
    ):
        outcome = "`claude plugin validate` fails" if is_plugin else f"{RUN_SHAPES[shape]} refuses the marketplace"
        message = f"The name {quoted(name.raw)} is reserved, so {outcome}."
        yield Problem(message, name.span, "Choose a name of your own.", severity="warning" if is_plugin else None)


def _style(root: Node, shape: str) -> Iterator[Problem]:
    plugins = root.get("plugins") if shape == "claude-marketplace" else None
    checked = [(each, key) for each in (root, *(plugins.items if plugins else ())) for key in _STYLES]
    if shape == "claude-marketplace" and (metadata := root.get("metadata")):
        checked.append((metadata, "version"))
    for parent, key in checked if shape != "codex-marketplace" else ():
        form, noun, advice = _STYLES[key]
        if (node := parent.get(key)) and node.kind == "string" and not form.fullmatch(node.raw):
            yield Problem(f"`{key}` is {quoted(node.raw)}, which is not {noun}.", node.span, advice, severity="warning")
