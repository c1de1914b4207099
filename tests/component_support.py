"""Small plugins and projects."""

import json

MANIFEST, HOOKS, SERVERS, SETTINGS = (
    ".claude-plugin/plugin.json",
    "hooks/hooks.json",
    ".mcp.json",
    ".claude/settings.json",
)
GROUPS = ("hooks", "servers", "settings", "registry", "hosts/invalid-hook")


def hooks(command="date", event="PreToolUse", matcher=None, **fields):
    group = {"hooks": [{"type": "command", "command": command, **fields}]}
    return {"hooks": {event: [group | ({"matcher": matcher} if matcher else {})]}}


def write(repo, files):
    return repo.write(
        {path: text if isinstance(text, str) else json.dumps(text, indent=2) for path, text in files.items()}
    )


def plugin(repo, files, **manifest):
    return write(repo, {MANIFEST: {"name": "sailing", **manifest}, **files})


def found(repo):
    """The rule of each finding, with the severity unless it is a warning."""
    return [f.rule if f.severity == "warning" else f"{f.severity} {f.rule}" for f in repo.lint(*GROUPS)]
