"""A page whose prose names paths that lead nowhere, and what the rest of it says about them."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from skill_lint.api import Repository, pattern
from skill_lint.toolkit import LinkTarget, paths
from skill_lint_rules._audience import is_shown_only
from skill_lint_rules.links._mentions import PathMention, first_folder

_AS_FOLDER = pattern(r"(?<![\w.-])[\w-]++(?=/(?!SKILL\.md))|(?:(?<=[`:])|(?<=[\w.]/))[\w-]++(?=`)")
_SUBFOLDER = pattern(r"(?<![\w./-])(?:\./)?([\w-]++(?:/[\w-]++)++)/?+(?![\w.-])")
_CD = pattern(r"cd(?<!\wcd) +[^\s;&|`]{0,200}?([\w.-]++)/?[\"']?(?=[\s;&|`])")
_SKILL_FILE = pattern(r"(?<![/\w])SKILL\.md")
LINK_AS_CODE = pattern(r"`!?\[[^`\]\n]{0,200}+\]\([./]")


class Page:
    def __init__(self, repository: Repository, path: str, named: list[tuple[PathMention, LinkTarget]]) -> None:
        self._repository, self.path, self.text = repository, path, repository.source(path).text
        self.skill = repository.folder_of(path)
        self.targets = {mention.written.removeprefix("./"): target for mention, target in named}
        self.siblings = Counter(
            (each.status, "variable" if each.prefix else first_folder(each)) for each in self.targets.values()
        )
        # Where it names what is plainly bundled.
        self.bundled_at = [
            mention.span.start
            for mention, target in named
            if first_folder(target) == "references"
            or (target.status == "file" and repository.folder_of(target.path) == self.skill)
        ]

    @cached_property
    def names(self) -> set[str]:
        """The words that it writes as a folder, or as code."""
        return set(_AS_FOLDER.findall(self.text))

    @cached_property
    def subfolders(self) -> set[str]:
        return set(_SUBFOLDER.findall(self.text))

    @cached_property
    def entered(self) -> dict[str, int]:
        """By a folder's name, where a `cd` first goes into it."""
        return {found[1]: found.start() for found in reversed(list(_CD.finditer(self.text)))}

    @cached_property
    def is_shown_only(self) -> bool:
        return is_shown_only(self._repository, self.path)

    @cached_property
    def is_about_skills(self) -> bool:
        skill, plugin = (paths.name(folder or "") for folder in (self.skill, self._repository.plugin_of(self.path)))
        name = f"{skill.removesuffix('-agent-skill')} {paths.name(self.path).removesuffix('SKILL.md')}".lower()
        count = len(_SKILL_FILE.findall(self.text))
        is_manual = count > 4 or (count > 0 and "skill" in name) or "plugin" in name or plugin.startswith("plugin-")
        return is_manual or len(LINK_AS_CODE.findall(self.text)) > 1


class LostPath(NamedTuple):
    """`found` is where the file went."""

    page: Page
    mention: PathMention
    target: LinkTarget
    found: str | None
