"""Ask a host whether it installs and loads a plugin or an extension."""

import json
import re
from collections.abc import Iterator, Sequence

from .codex_server import codex_server
from .probe import Answer, Probe
from .sandbox import Sandbox

Answers = Iterator[tuple[Probe, Answer]]


def _of_listed(plugin: dict | None) -> Answer:
    if plugin is None:
        return Answer("dropped", "not listed")
    errors = plugin.get("errors")
    return Answer("dropped", errors[0]) if errors else Answer("loads", " ".join(plugin.get("notes", ())))


def ask_about_claude_plugins(box: Sandbox, probes: Sequence[Probe]) -> Answers:
    """One start answers for all. Plugins of one name share their errors, so each probe has its own."""
    folders = [box.project / probe.name for probe in probes]
    for probe, folder in zip(probes, folders, strict=True):
        probe.write(folder)
    _, out, _ = box.run(*(word for folder in folders for word in ("--plugin-dir", folder)), "plugin", "list", "--json")
    listed = {plugin.get("installPath"): plugin for plugin in json.loads(out)}
    return ((probe, _of_listed(listed.get(str(folder)))) for probe, folder in zip(probes, folders, strict=True))


def ask_about_claude_marketplaces(box: Sandbox, probes: Sequence[Probe]) -> Answers:
    """Claude Code adds one marketplace at a start, which makes this the slow part."""
    return ((probe, _install(box.fresh(), probe)) for probe in probes)


def _install(box: Sandbox, probe: Probe) -> Answer:
    probe.write(box.project)
    if probe.is_remote:
        errors = json.loads(box.run("plugin", "validate", "--json", ".")[1])["manifest"]["errors"]
        return Answer("dropped", errors[0]["message"]) if errors else Answer("loads")
    code, out, err = box.run("plugin", "marketplace", "add", "./")
    if not code:
        market = re.search(r"added marketplace: (.*) \(", out)[1]
        code, _, err = box.run("plugin", "install", "--", f"{probe.entry}@{market}")
    if code:
        return Answer("dropped", err)
    listed = json.loads(box.run("plugin", "list", "--json")[1])
    return _of_listed(next((plugin for plugin in listed if not plugin["id"].endswith("@builtin")), None))


def ask_about_codex_plugins(box: Sandbox, probes: Sequence[Probe]) -> Answers:
    with codex_server(box) as request:
        for probe in probes:
            probe.write(folder := box.project / probe.name)
            wanted = {"marketplacePath": str(folder / ".agents/plugins/marketplace.json"), "pluginName": probe.entry}
            reply = {} if probe.is_remote else request("plugin/install", **wanted)
            reply = reply if "error" in reply else request("plugin/read", **wanted)
            if "error" in reply:
                yield probe, Answer("dropped", reply["error"]["message"])
            else:
                yield probe, Answer("loads" if probe.is_remote or reply["result"]["plugin"]["skills"] else "loss")


def ask_about_gemini_extensions(box: Sandbox, probes: Sequence[Probe]) -> Answers:
    """One extension can make the whole list fail. It is found by halving."""
    for probe in probes:
        probe.write(box.home / ".gemini/extensions" / probe.name)
    code, out, err = box.run("extensions", "list")
    if code and len(probes) > 1:
        for half in (probes[: len(probes) // 2], probes[len(probes) // 2 :]):
            yield from ask_about_gemini_extensions(box.fresh(), half)
        return
    loaded = set(re.findall(r" Path: \S+/(\S+)", out + err))
    reasons = dict(re.findall(r"Skipping extension in \S+/(\S+): (.*)", out + err))
    for probe in probes:
        yield probe, Answer("loads") if probe.name in loaded else Answer("dropped", reasons.get(probe.name, ""))
