"""The standing of a file: the most that a finding in it can be, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import is_test_input
from skill_lint.model.roles import Role
from skill_lint.model.standing.keepers import generator, other_source
from skill_lint.model.standing.manuals import stamped_links
from skill_lint.model.standing.offers import carrier_of, has_slot_for_name, is_scaffold, is_stray_page
from skill_lint.model.standing.programs import own_loader
from skill_lint.model.standing.reach import is_led_to, reader_of_prompt
from skill_lint.model.standing.records import is_copied_page, is_dated, is_log, is_old_entry
from skill_lint.model.standing.shelves import shelf_of
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.severity import Severity
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted

_RETIRED = pattern(r"\W*+(?:DEPRECATED\b|[Dd]eprecated(?: ?[^\w\s]|$))")


class Excuse(NamedTuple):
    """All in `span` is advice."""

    span: Span
    reason: str


class Standing(NamedTuple):
    """`reason` is the start of a sentence. What `ships` still arrives at a user's host.

    Where the agent `is_sent`, an error stays a warning at least.
    """

    ceiling: Severity = "error"
    reason: str = ""
    ships: bool = True
    is_sent: bool = False
    excuses: Sequence[Excuse] = ()


def standing_of(repository: BaseRepository, path: str) -> Standing:
    if (shelf := shelf_of(repository, path)) is not None:
        return Standing("info", f"This file is put away in {quoted(shelf)}", ships=False)
    if loader := own_loader(repository, path):
        return Standing("info", f"This skill is data for {quoted(loader)}, and no host loads it", ships=False)
    if carrier := carrier_of(repository, path):
        return Standing("info", f"This file is in a project that the skill {quoted(carrier)} bundles", ships=False)
    if is_stray_page(repository, path):
        return Standing("info", "No host looks here, and the repository's skills lie elsewhere", ships=False)
    if is_scaffold(repository, path):
        ceiling: Severity = "info" if has_slot_for_name(repository, path) else "warning"
        return Standing(ceiling, "This skill is a blank to be copied", ships=False)
    if sign := other_source(repository, path):
        return Standing("info", sign)
    role, folder = repository.role(path), repository.folder_of(path)
    entry = repository.layout.skill_folders.get(folder) if folder else None
    if entry and _RETIRED.match(repository.fact(HEADER, entry).root.text("description") or ""):
        return Standing("info", "This skill says that it is deprecated")
    is_page = role in (Role.REFERENCE, Role.DOCUMENTATION, Role.PAGE)
    standing = _of_page(repository, path, role, folder) if role and is_page else Standing()
    if sign := generator(repository, path):
        standing = Standing("info", sign, is_sent=standing.ceiling == "error")
    if role is Role.REFERENCE and folder is not None:
        reason = "A program seems to have put this link on a hundred pages or more"
        return standing._replace(excuses=[Excuse(link, reason) for link in stamped_links(repository, path, folder)])
    if role is Role.SUBAGENT and (reader := reader_of_prompt(repository, path)):
        reason = f"{quoted(reader, 160)} reads this file by its path, as a prompt"
        return standing._replace(excuses=[Excuse(repository.source(path).line(1), reason)])
    return standing


def _of_page(repository: BaseRepository, path: str, role: Role, folder: str | None) -> Standing:
    inner, text = paths.relative(path, folder or ""), repository.source(path).text
    if is_copied_page(role, text):
        return Standing("info", "This page was copied from a website")
    if is_log(path, role, text):
        return Standing("info", "This file is a log")
    if is_old_entry(path):
        return Standing("info", "This file is an earlier version of the skill")
    if is_test_input(inner) and not inner.startswith("reference"):
        return Standing("info", "This file is a test's input", ships=False)
    if is_led_to(repository, path):
        return Standing()
    if is_dated(inner) or paths.stem(path).lower().endswith("archive"):
        return Standing("info", "This file is a record of the past")
    if role is not Role.PAGE and "/." in f"/{inner}":
        return Standing("info", "This file is hidden, and nothing leads to it")
    return Standing("warning", "No skill sends the agent to this file")
