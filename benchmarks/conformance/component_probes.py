"""Hooks and inline servers for which Claude Code may refuse a plugin."""

import json
from collections.abc import Iterator

from .plugin_probes import plugin
from .probe import Probe

HANDLER = {"type": "command", "command": "true"}
SOUND = [{"hooks": [HANDLER]}]
HANDLERS = {
    "text": "true",
    "no-type": {"command": "true"},
    "other-type": {"type": "script", "command": "true"},
    "no-command": {"type": "command"},
    "empty-command": HANDLER | {"command": ""},
    "timeout-text": HANDLER | {"timeout": "5"},
    "timeout-zero": HANDLER | {"timeout": 0},
    "timeout-fraction": HANDLER | {"timeout": 1.5},
    "async-text": HANDLER | {"async": "true"},
    "once-text": HANDLER | {"once": "true"},
    "other-shell": HANDLER | {"shell": "zsh"},
    "args-numbers": HANDLER | {"args": [1]},
    "if-list": HANDLER | {"if": ["Bash"]},
    "other-key": HANDLER | {"note": 1},
    "url-variable": {"type": "http", "url": "${HOST}/hook"},
    "no-prompt": {"type": "prompt"},
    "no-tool": {"type": "mcp_tool", "server": "tides"},
}
GROUPS = {
    "map": SOUND[0],
    "null": None,
    "flat": [HANDLER],
    "no-handlers": [{"hooks": []}],
    "handlers-map": [{"hooks": HANDLER}],
    "matcher-list": [{"matcher": ["Bash"], "hooks": [HANDLER]}],
    "matcher-null": [{"matcher": None, "hooks": [HANDLER]}],
    "matcher-glob": [{"matcher": "*.md", "hooks": [HANDLER]}],
    **{name: [{"hooks": [handler]}] for name, handler in HANDLERS.items()},
}
FILES = {
    "empty": {},
    "list": [],
    "bare": {"Stop": SOUND},
    "hooks-list": {"hooks": []},
    "hooks-null": {"hooks": None},
    "description-number": {"description": 1, "hooks": {}},
    "stray-stop": {"Stop": SOUND, "hooks": {}},
    "stray-guard": {"PreToolUse": SOUND, "hooks": {}},
    "wrapped-twice": {"hooks": {"hooks": {"PreToolUse": SOUND}}},
    "other-event": {"hooks": {"PreCommit": SOUND}},
    "other-key": {"version": 1, "hooks": {}},
    "permission-flat": {"hooks": {"PermissionRequest": [HANDLER]}},
    "skill-shell-flat": {"hooks": {"PreSkillShellCommand": [HANDLER]}},
}
PROGRAM = {"command": "tides"}
LANGUAGE = PROGRAM | {"extensionToLanguage": {".go": "go"}}
SERVERS = {
    "mcpServers": {
        "sound": PROGRAM,
        "empty": {},
        "no-type": {"url": "https://example.org"},
        "no-url": {"type": "http"},
        "alias": {"type": "streamable-http", "url": "https://example.org"},
        "other-type": PROGRAM | {"type": "local"},
        "other-key": PROGRAM | {"note": 1},
        "env-number": PROGRAM | {"env": {"PORT": 1}},
        "timeout-text": PROGRAM | {"timeout": "5"},
    },
    "lspServers": {
        "sound": LANGUAGE,
        "no-extensions": PROGRAM,
        "no-dot": PROGRAM | {"extensionToLanguage": {"go": "go"}},
        "arguments": LANGUAGE | {"command": "tides serve"},
        "variable-and-space": LANGUAGE | {"command": "${CLAUDE_PLUGIN_ROOT}/tides serve"},
        "other-key": LANGUAGE | {"note": 1},
        "request-timeout": LANGUAGE | {"requestTimeout": 1000},
        "restarts": LANGUAGE | {"restartOnCrash": True, "maxRestarts": 3, "shutdownTimeout": 1000},
    },
}


def component_probes() -> Iterator[Probe]:
    files = {f"file-{name}": content for name, content in FILES.items()}
    for name, groups in GROUPS.items():
        files |= {f"{event.lower()}-{name}": {"hooks": {event: groups}} for event in ("PreToolUse", "Stop")}
        yield plugin("claude-plugin", f"hook-inline-{name}", {"hooks": {"PreToolUse": groups}})
    for name, content in files.items():
        yield plugin("claude-plugin", f"hook-{name}", files={"hooks/hooks.json": json.dumps(content)})
    for key, servers in SERVERS.items():
        for name, server in servers.items():
            yield plugin("claude-plugin", f"server-{key[:3]}-{name}", {key: {"tides": server}})
