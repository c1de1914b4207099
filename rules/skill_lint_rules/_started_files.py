"""The files that hooks and servers start are judged alike. `noun` is `hook` or `server`."""

from collections.abc import Iterable

from skill_lint.api import Fix, Problem, Problems, Repository, did_you_mean, pattern, quoted
from skill_lint.toolkit import (
    WORK_TREE,
    Components,
    DeclaredHook,
    DeclaredServer,
    StartedFile,
    command_words,
    is_ignored,
    is_sample,
    paths,
    span_in,
)
from skill_lint_rules._data_edits import replacement

Starters = Iterable[DeclaredHook | DeclaredServer]
_FOR_WINDOWS = (".bat", ".exe", ".ps1")
_MARKETPLACES = ".claude/plugins/marketplaces/"  # Claude Code keeps a clone of each there.
_PLAIN_WORD = pattern(r"""(["']?)[\w./@+-]++\1""")


def _files(starters: Starters) -> list[StartedFile]:
    """A command may name its script twice, as in `python3 x || python x`."""
    files = [file for starter in starters for file in starter.files]
    return list({(id(file.node), file.word.text, not file.runner): file for file in reversed(files)}.values())


def _problem(repository: Repository, file: StartedFile, message: str, advice: str) -> Problem:
    path = file.launch.declaration.path
    return Problem(message, span_in(repository.source(path), file.node, file.word.span), advice, path)


def _leaves_plugin(file: StartedFile) -> bool:
    return file.anchor == "plugin" and paths.leaves_root(paths.join("", file.rest))


def missing_files(repository: Repository, starters: Starters, noun: str) -> Problems:
    listing = repository.listing
    for file in _files(starters):
        path, declaration = file.path, file.launch.declaration
        if path is None or listing.status(path) != "missing" or file.is_optional or _leaves_plugin(file):
            continue
        is_whole = listing.is_folder(declaration.home or "") and not is_sample(declaration.path)
        if not is_whole or _shipped(repository, file) is not None:
            continue
        is_left_out = is_ignored(repository, path)
        if (is_left_out or _is_unbuilt(repository, file)) and not _is_installed_as_it_is(repository, file):
            continue
        near = [*listing.named(paths.name(path)), *listing.children(paths.parent(path))]
        known = (paths.relative(each, declaration.home or "") for each in near[:200])
        advice = did_you_mean(file.rest, known, 0.75) or "Add the file, or correct the path."
        if " -" in file.rest:
            advice = "The options are read as part of the file's name. Set them apart from the path."
        problem = _problem(repository, file, f"{quoted(file.rest)} does not exist, so the {noun} cannot start.", advice)
        yield (
            problem._replace(help="Git ignores it, so a release must add it.", severity="info")
            if is_left_out
            else problem
        )


def _is_unbuilt(repository: Repository, file: StartedFile) -> bool:
    home, parts = file.launch.declaration.home or "", file.rest.split("/")[:-1]
    made = ("/".join(parts[: index + 1]) for index, part in enumerate(parts) if part in command_words("built-folders"))
    return any(not repository.listing.is_folder(paths.join(home, folder)) for folder in made)


def _is_installed_as_it_is(repository: Repository, file: StartedFile) -> bool:
    """A marketplace copies the plugin's folder and builds nothing, so only a hook could."""
    plugin, entries = file.launch.declaration.home, (entry for each in repository.registries for entry in each.entries)
    is_sold = file.anchor == "plugin" and any(entry.source and plugin in entry.source.candidates for entry in entries)
    return is_sold and all(hook.declaration.home != plugin for hook in repository.derived(Components).hooks)


def _shipped(repository: Repository, file: StartedFile) -> str | None:
    """The file of the plugin or the skill that is meant by a path which starts elsewhere."""
    declaration, listing = file.launch.declaration, repository.listing
    home, rest, tails = declaration.home, file.rest, [file.rest]
    # Beside a path from the root, another is a fallback.
    is_fallback = "CLAUDE_PLUGIN_ROOT" in file.node.raw and "||" in file.node.raw
    if not declaration.is_for_claude_code or file.is_optional or is_fallback:
        return None
    if not declaration.is_plugin:
        is_lost = declaration.reading.form == "frontmatter" and not (file.path and listing.is_file(file.path))
        folders = [paths.parent(declaration.path)] if is_lost and file.anchor == "relative" else []
    elif home is None or file.anchor not in ("relative", "project", "home") or rest.startswith(_MARKETPLACES):
        return None
    else:
        folders = [home, paths.parent(declaration.path)] if file.anchor == "relative" else [home]
        # The path may lead to where the plugin was developed, or to where its author installed it.
        tails += (rest.removeprefix(".claude/"), f"/{rest}".partition(f"/{paths.name(home)}/")[2])
    found = (paths.join(folder, tail) for folder in folders for tail in tails if tail)
    return next(filter(listing.is_file, found), None)


def unreachable_files(repository: Repository, starters: Starters, noun: str) -> Problems:
    for file in _files(starters):
        declaration, shown = file.launch.declaration, quoted(file.word.text.replace(WORK_TREE, "$(git ...)"))
        if declaration.is_plugin and _leaves_plugin(file):
            message = f"{shown} lies outside the plugin, so the {noun} cannot start once it is installed."
            yield _problem(repository, file, message, "Move the file into the plugin.")
        elif file.anchor == "personal" and ".local." not in declaration.path:
            message = f"{shown} is a path of one machine, so the {noun} cannot start on another."
            yield _problem(repository, file, message, "Start the path at the plugin's or the project's folder.")
        elif (shipped := _shipped(repository, file)) is not None:
            where = "home folder" if file.anchor == "home" else "project"
            message = f"{shown} is looked for in the user's {where}, so the {noun} fails unless it is copied there."
            if declaration.home is None:
                yield _problem(repository, file, message, "Give the path at which the skill is installed.")
                continue
            variable = "CLAUDE_PLUGIN_ROOT" if declaration.is_plugin else "CLAUDE_PROJECT_DIR"
            new = f"${{{variable}}}/{paths.relative(shipped, declaration.home)}"
            problem = _problem(repository, file, message, f"Write {quoted(new, 160)}.")
            yield problem._replace(fix=_anchoring(repository, file, new))


def _anchoring(repository: Repository, file: StartedFile, new: str) -> Fix | None:
    text, (start, end), declaration = file.node.raw, file.word.span, file.launch.declaration
    if not _PLAIN_WORD.fullmatch(text, start, end) or not _PLAIN_WORD.fullmatch(new.partition("/")[2]):
        return None
    written = f'"{new}"' if file.launch.shell_text else new
    edit = replacement(repository.source(declaration.path), file.node, text[:start] + written + text[end:])
    # Only Claude Code is sure to set the variable, and only when it loads the file as a plugin's.
    hosts = {each.family for each in repository.registries if declaration.is_plugin and each.base == declaration.home}
    is_sure = declaration.path != ".mcp.json" and (not hosts or "claude" in hosts)
    return Fix("safe" if is_sure else "unsafe", f"Write {quoted(new, 160)}", (edit,)) if edit else None


def unrunnable_files(repository: Repository, starters: Starters, noun: str) -> Problems:
    """Each file is reported once."""
    listing = repository.listing
    direct = {listing.resolve(file.path): file for file in _files(starters) if file.path and not file.runner}
    for path, file in direct.items():
        if path not in listing.files or path.endswith(_FOR_WINDOWS) or repository.workspace.run_bit(path) is not False:
            continue
        # A `.cmd` may be written for both shells, but then it cannot start as a batch file does.
        if not (path.endswith(".cmd") and repository.source(path).text.startswith("@")):
            message = f"{quoted(file.rest)} is started directly and lacks the run bit, so the {noun} fails."
            advice = f"Run {quoted(f'chmod +x {path}', 200)} and stage it; on Windows, use `git add --chmod=+x`."
            yield _problem(repository, file, message, advice)
