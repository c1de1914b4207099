"""Claude Code drops an MCP or language server, or cannot start it as it is written.

It says so only in debug output. Besides the shape, this covers a reserved name, a `url` that is no address, arguments
in `command`, a timeout in seconds, and two language servers for one extension. An empty `url` is a placeholder.
Where a plugin loses all its servers, that is a `registry/invalid-field`. The fix adds a remote server's `type`.

## Bad

```json .mcp.json
{"mcpServers": {
  "tides": {"url": "https://example.org/mcp"}
}}
```

## Good

```json .mcp.json
{"mcpServers": {
  "tides": {"type": "http", "url": "https://example.org/mcp"}
}}
```
"""

from skill_lint.api import Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import HEADER, HOOKS, MCP, Components, DeclaredServer

_ADDRESS = pattern(r"\s*+$|[A-Za-z][A-Za-z0-9+.-]*+://|[^$]*+\$\{")
_ARGUMENTS = pattern(r"[\w.-]++ ++\S")


@repository_rule("servers/invalid-server", "warning", facts=(HEADER,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    components = repository.derived(Components)
    for declaration, (problem, extent) in components.flaws:
        if extent == "entry" and declaration.reading.holds != HOOKS:
            yield problem._replace(path=declaration.path)
    first: dict[tuple[str, int, str], str] = {}
    for server in (each for each in components.servers if each.declaration.is_for_claude_code):
        declaration, name = server.declaration, server.name.raw
        if declaration.reading.holds == MCP:
            yield from (problem._replace(path=declaration.path) for problem in _of_mcp(server))
        elif extensions := server.node.get("extensionToLanguage"):
            for key, _ in extensions.pairs:
                if (other := first.setdefault((declaration.path, id(declaration), key.raw), name)) != name:
                    message = (
                        f"{quoted(other)} already serves {quoted(key.raw)}, so {quoted(name)} never starts for it."
                    )
                    yield Problem(message, key.span, "Keep one server for each extension.", declaration.path)


def _of_mcp(server: DeclaredServer) -> Problems:
    name, node = server.name, server.node
    if name.raw in server.facts.reserved_servers and not server.declaration.is_plugin:
        yield Problem(f"The name `{name.raw}` is reserved, so Claude Code skips the server.", name.span, "Rename it.")
    if node.get("type") and (url := node.get("url")) and url.string and not _ADDRESS.match(url.raw):
        message = f"{quoted(url.raw)} is not an absolute URL, so the server never connects."
        yield Problem(message, url.span, "Give a whole address, such as `https://example.org/mcp`.")
    if (command := node.get("command")) and _ARGUMENTS.match(command.raw):
        message = f"All of {quoted(command.raw)} is taken for the program's name, so the server cannot start."
        yield Problem(message, command.span, "Move the arguments to `args`.")
    if (timeout := node.get("timeout")) and timeout.kind == "number" and 0 < timeout.value < 1000:
        message = f"The timeout {timeout.raw} is in milliseconds, and Claude Code ignores one below 1000."
        yield Problem(message, timeout.span, f"Write {timeout.value * 1000:.0f} if seconds are meant.")
    if (helper := node.get("headersHelper")) and "${user_config." in helper.raw:
        message = "Claude Code refuses `${user_config...}` in `headersHelper`, so the server never connects."
        yield Problem(message, helper.span, "Use it in `headers`.")
