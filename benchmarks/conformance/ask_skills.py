"""Ask each host which skills it loads. One start answers for all the probes."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .codex_server import codex_server
from .probe import Answer, Probe
from .sandbox import Sandbox

FOLDERS = {
    "claude-code": ".claude/skills",
    "codex": ".agents/skills",
    "copilot": ".github/skills",
    "gemini": ".agents/skills",
    "opencode": ".agents/skills",
}
_NOT_DESCRIPTIONS = (
    "Body text",
    "--",
    "...",
    "+++",
    "```",
    "&lt;!--",
    "name",
    "—",
    "#!",
    "ï»¿",
    "\\---",
    "../",
    "\ufffd",
    "\ufeff",
)
# What a host says of a skill: its path or name, and the answer.
Listing = Iterator[tuple[str, Answer]]


def _loaded(description: str | None) -> Answer:
    """With no description of its own, a skill gets none, or one from the body of the probe."""
    text = (description or "").strip()
    is_lost = text in ("", "Knots", "A", "Skill") or text.startswith(_NOT_DESCRIPTIONS)
    return Answer("loss" if is_lost else "loads")


def _claude_code(box: Sandbox) -> Listing:
    handshake = {"type": "control_request", "request_id": "1", "request": {"subtype": "initialize"}}
    streams = ("--input-format", "stream-json", "--output-format", "stream-json", "--verbose")
    _, out, _ = box.run("-p", *streams, stdin=json.dumps(handshake) + "\n")
    for command in json.loads(out.partition("\n")[0])["response"]["response"]["commands"]:
        if command.get("source") == "project":
            folder = (command.get("aliases") or [command["name"]])[0]
            yield folder, _loaded(command["description"].removesuffix("(project)"))


def _codex(box: Sandbox) -> Listing:
    with codex_server(box) as request:
        found = request("skills/list", cwds=[str(box.project)], forceReload=True)["result"]["data"][0]
    yield from ((skill["path"], _loaded(skill["description"])) for skill in found["skills"])
    yield from ((error["path"], Answer("dropped", error["message"])) for error in found["errors"])


def _copilot(box: Sandbox) -> Listing:
    _, out, err = box.run("skill", "list", "--json")
    yield from ((path, Answer("dropped", reason)) for path, reason in re.findall(r"• (\S+): (.*)", err))
    yield from ((skill["path"], _loaded(skill["description"])) for skill in json.loads(out))


def _gemini(box: Sandbox) -> Listing:
    _, out, err = box.run("skills", "list")
    for description, path in re.findall(r"(?s)  Description:(.*?)\n  Location: +(\S+)", out + err):
        yield path, _loaded(description)


def _opencode(box: Sandbox) -> Listing:
    for skill in json.loads(box.run("debug", "skill")[1]):
        yield skill["location"], _loaded(skill.get("description"))


_LISTINGS: dict[str, Callable[[Sandbox], Listing]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "copilot": _copilot,
    "gemini": _gemini,
    "opencode": _opencode,
}


def _is_unlisted(host: str, probe: Probe) -> bool:
    """Claude Code lists only what a user can call, so its silence on these means nothing."""
    return host == "claude-code" and bool(re.search(r"user-invocable:|\bpaths:", str(probe.files)))


def ask_about_skills(host: str, box: Sandbox, probes: Sequence[Probe]) -> Iterator[tuple[Probe, Answer]]:
    """Of two skills with one name, one is left out in silence. So the silent ones are asked again by themselves."""
    # Gemini CLI ignores a project that the user has not trusted.
    base: Path = box.home if host == "gemini" else box.project
    for probe in probes:
        probe.write(base / FOLDERS[host])
    listing = list(_LISTINGS[host](box))
    silent = []
    for probe in probes:
        if answer := next((answer for path, answer in reversed(listing) if probe.owns(path)), None):
            yield probe, answer
        elif not _is_unlisted(host, probe):
            silent.append(probe)
    if 0 < len(silent) < len(probes):
        yield from ask_about_skills(host, box.fresh(), silent)
    else:
        yield from ((probe, Answer("dropped")) for probe in silent)
