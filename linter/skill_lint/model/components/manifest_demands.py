"""What Claude Code demands of a manifest that no JSON Schema can say."""

from collections.abc import Iterable, Iterator

from skill_lint.model.components.host_facts import CLAUDE_CODE, component_facts
from skill_lint.settings.values import Settings
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.wording import quoted

# Its own place for hooks, and keys whose content is the author's.
_NOT_SEARCHED = ("hooks", "metadata", "mcpServers", "lspServers", "userConfig", "commands", "channels")


def unmet_demands(root: Node, shape: str, settings: Settings) -> Iterator[Problem]:
    if shape == "claude-plugin":
        yield from _values(root)
        yield from _stray_guards(root, settings)
    elif shape == "claude-marketplace" and (plugins := root.get("plugins")):
        yield from (problem for entry in plugins.items for problem in _values(entry))


def _values(manifest: Node) -> Iterator[Problem]:
    for _, option in options.pairs if (options := manifest.get("userConfig")) else ():
        yield from _choices(option)
    for monitors in filter(None, (manifest.get("monitors"), manifest.at(("experimental", "monitors")))):
        names = (name for monitor in monitors.items if (name := monitor.get("name")))
        yield from _repeats((name.raw, name) for name in names)


def _stray_guards(manifest: Node, settings: Settings) -> Iterator[Problem]:
    """A plugin is not run without a hook that might have blocked a tool."""
    guards = component_facts(settings)[CLAUDE_CODE].guard_events
    inner = (node for key, value in manifest.pairs if key.raw not in _NOT_SEARCHED for node in value.walk())
    for key, value in (pair for node in (manifest, *inner) for pair in node.pairs):
        if key.raw in guards and value.value:
            yield Problem(f"{quoted(key.raw)} stands outside `hooks`.", key.span, "Put it directly in `hooks`.")


def _choices(option: Node) -> Iterator[Problem]:
    choices, default = option.get("options"), option.get("default")
    if not choices or not choices.items:
        return
    yield from _repeats((choice.raw.lower(), choice) for choice in choices.items)
    flags = (option.get("multiple"), option.get("sensitive"))
    if option.text("type") != "string" or any(flag and flag.value is True for flag in flags):
        message = "`options` is only for a `string` that is neither `multiple` nor `sensitive`."
        yield Problem(message, choices.short_span, "Remove `options`.")
    elif default and default.string not in [choice.raw for choice in choices.items]:
        yield Problem("`default` is none of the `options`.", default.short_span, "Give one of them.")


def _repeats(values: Iterable[tuple[str, Node]]) -> Iterator[Problem]:
    seen: dict[str, Node] = {}
    for text, node in values:
        if seen.setdefault(text, node) is not node:
            yield Problem(f"{quoted(node.raw)} is given twice.", node.short_span, "Remove or rename one of them.")
