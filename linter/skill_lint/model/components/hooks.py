"""Read hooks as a host does: events, then groups with a matcher, then handlers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_lint.model.components.faults import Flaw, schema_problems, with_outcome
from skill_lint.model.components.host_facts import CLAUDE_CODE, ComponentFacts
from skill_lint.model.components.places import HOOKS, Reading
from skill_lint.syntax.conformance import described
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Edit, Fix, Problem, safe_fix
from skill_lint.text.source import Source
from skill_lint.text.span import Span
from skill_lint.text.wording import did_you_mean, listed, nearest, quoted

_SHAPE = "Give a list of groups, each with an optional `matcher` and a `hooks` list of handlers."
_BY_EVENT = 'Give an object with a key for each event, as in `"hooks": {"Stop": [...]}`.'


class Handler(NamedTuple):
    """`event` is the key that it stands under. In a dialect without groups, the `group` is the handler itself."""

    event: Node
    group: Node
    node: Node

    @property
    def matcher(self) -> Node | None:
        return self.group.get("matcher")

    @property
    def type(self) -> str:
        return self.node.text("type") or "command"


class HookTable:
    """One declaration. A misplaced handler is among the `handlers` too, so that mending it uncovers nothing."""

    def __init__(self, source: Source, node: Node, reading: Reading, facts: ComponentFacts) -> None:
        self._source, self._reading, self._facts = source, reading, facts
        self.handlers: list[Handler] = []
        self.flaws: list[Flaw] = []
        is_bare = reading.form == "frontmatter" or (
            reading.form == "inline" and (facts.id == CLAUDE_CODE or not node.get(HOOKS))
        )
        pairs = node.pairs if is_bare else self._unwrapped(node)
        for event, groups in {key.raw: (key, value) for key, value in pairs}.values():
            self._event(event, groups)

    def _add(self, problem: Problem, fault: str, event: str = "") -> None:
        facts, (_, form, owner, _) = self._facts, self._reading
        is_guard = event in facts.guard_events
        if form == "frontmatter" or not (is_guard or fault in facts.fatal_hook_faults):
            self.flaws.append(Flaw(with_outcome(problem, f"{facts.title} never runs it"), "entry"))
            return
        loss = "loads none of these hooks"
        if is_guard:
            loss = "refuses the whole plugin" if owner == "plugin" else "ignores the whole file"
        self.flaws.append(Flaw(with_outcome(problem, f"{facts.title} {loss}"), "fatal"))

    def _unwrapped(self, root: Node) -> list[tuple[Node, Node]]:
        facts, wrapper, is_file = self._facts, root.get(HOOKS), self._reading.form == "file"
        outside = [(key, value) for key, value in root.pairs if key.raw in facts.hook_events]
        if outside:
            key = next((key for key, _ in outside if key.raw in facts.guard_events), outside[0][0])
            fix = None if wrapper else _wrapping(self._source, root, outside)
            problem = Problem(f"`{key.raw}` stands outside `hooks`", key.span, "Put the events in `hooks`.", fix=fix)
            self._add(problem, "wrapper" if is_file and not wrapper else "stray", key.raw)
        elif is_file and not wrapper and not ((modules := root.get("modules")) and modules.value):
            self._add(Problem("The file has no `hooks`", root.short_span, _BY_EVENT), "wrapper")
        elif is_file and "key" in facts.fatal_hook_faults:
            for key in (key for key, _ in root.pairs if key.raw not in (HOOKS, "description")):
                self._add(Problem(f"{quoted(key.raw)} is not a key of a hooks file", key.span, "Remove it."), "key")
        if wrapper and wrapper.kind != "map":
            self._add(Problem(f"`hooks` is {described(wrapper)}", wrapper.short_span, _BY_EVENT), "wrapper")
        if is_file and (about := root.get("description")) and about.kind != "string" and facts.id == CLAUDE_CODE:
            self._add(Problem(f"`description` is {described(about)}", about.short_span, "Give a string."), "wrapper")
        return [*outside, *(wrapper.pairs if wrapper else ())]

    def _event(self, event: Node, groups: Node) -> None:
        name, known = event.raw, self._facts.hook_events
        if name not in known:
            self._unknown_event(event, groups)
        elif groups.kind not in ("list", "null") and groups.style != "recovered":
            self._add(Problem(f"`{name}` holds {described(groups)}, not a list", event.span, _SHAPE), "list", name)
        else:
            for group in groups.items:
                self._group(event, group)

    def _unknown_event(self, event: Node, groups: Node) -> None:
        facts, name = self._facts, event.raw
        if inner := [key.raw for key, _ in groups.pairs if key.raw in facts.hook_events]:
            problem = Problem(f"`{inner[0]}` is nested in {quoted(name)}", event.span, "Move the events up one level.")
            guard = next((each for each in inner if each in facts.guard_events), "")
            self._add(problem, "wrapper" if name == HOOKS and self._reading.form != "inline" else "stray", guard)
            return
        meant = nearest(name, facts.hook_events, 0.85)
        # What holds no list and no command is a comment or an option.
        if not meant and (facts.more_hook_events or not (groups.items or groups.get("command") or groups.get(HOOKS))):
            self.handlers += (Handler(event, each, each) for each in groups.items if facts.more_hook_events)
            return
        is_case = meant is not None and meant.lower() == name.lower()
        first = int(self._source.slice(event.span) != name)
        edit = Edit(Span(event.span.start + first, event.span.end - first), meant or "")
        advice = did_you_mean(name, facts.hook_events, 0.7)
        problem = Problem(
            f"{quoted(name)} is not a hook event of {facts.title}, so it never fires.",
            event.span,
            advice or f"Use an event such as `{facts.hook_events[0]}`, or add it to `hook-events` in the settings.",
            fix=Fix("unsafe", f"Write `{meant}`", (edit,)) if is_case else None,
        )
        self.flaws.append(Flaw(problem, "event"))

    def _group(self, event: Node, group: Node) -> None:
        handlers, matcher, name = group.get(HOOKS), group.get("matcher"), event.raw
        if self._facts.flat_hooks and not handlers:
            self._handler(Handler(event, group, group))
            return
        if matcher and matcher.kind != "string":
            problem = Problem(f"`matcher` is {described(matcher)}", matcher.short_span, "Give a string: `Edit|Write`.")
            self._add(problem, "matcher", name)
        if handlers and handlers.kind == "list":
            for handler in handlers.items:
                self._handler(Handler(event, group, handler))
            return
        span = self._head(group)
        self._add(Problem(f"This item of `{name}` has no `hooks` list of handlers", span, _SHAPE), "group", name)
        self.handlers.append(Handler(event, group, handlers or group))

    def _handler(self, handler: Handler) -> None:
        self.handlers.append(handler)
        facts, event = self._facts, handler.event.raw
        problems = list(self._handler_problems(handler.node))
        for problem in problems:
            self._add(problem, "handler", event)
        allowed = facts.hook_types_by_event.get(event) or facts.hook_types_by_event.get("*")
        if not problems and allowed and (kind := handler.node.get("type")) and kind.raw not in allowed:
            problem = Problem(f"`{event}` takes no `{kind.raw}` handler", kind.span, _one_of(allowed))
            self._add(problem, "stray")

    def _handler_problems(self, node: Node) -> Iterator[Problem]:
        facts, kind = self._facts, node.get("type")
        if node.kind != "map" or not (kind or facts.flat_hooks):
            yield Problem("The handler has no `type`", self._head(node), 'Write `{"type": "command", "command": ...}`.')
        elif kind and kind.raw not in facts.hook_types:
            advice = did_you_mean(kind.raw, facts.hook_types) or _one_of(facts.hook_types)
            yield Problem(f"{quoted(kind.raw)} is not a type of hook handler", kind.short_span, advice)
        elif facts.id == CLAUDE_CODE:
            yield from schema_problems(node, "claude-hook", "The handler")
        elif (not kind or kind.raw == "command") and not any(map(node.text, facts.hook_commands)):
            yield Problem("The handler has no command", self._head(node), f"Add `{facts.hook_commands[0]}`.")

    def _head(self, node: Node) -> Span:
        return Span(node.span.start, min(self._source.line_at(node.span.start).end, node.span.end))


def _one_of(types: Sequence[str]) -> str:
    return f"Use {listed(map(quoted, types), 'or')}."


def _wrapping(source: Source, root: Node, events: list[tuple[Node, Node]]) -> Fix | None:
    span = Span(events[0][0].span.start, events[-1][1].span.end)
    if sum(span.covers(key.span.start) for key, _ in root.pairs) > len(events):
        return None
    lead, written = source.text[source.line_at(span.start).start : span.start], source.slice(span)
    if lead.isspace():
        inner = written.replace(f"\n{lead}", f"\n{lead}{lead}")
        written = f"{source.newline}{lead}{lead}{inner}{source.newline}{lead}"
    return safe_fix("Wrap the events in `hooks`", Edit(span, f'"hooks": {{{written}}}'))
