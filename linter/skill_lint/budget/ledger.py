"""Count what each skill, plugin and harness costs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skill_lint.model.bundles import Bundle, find_bundles
from skill_lint.model.costs import (
    Allocation,
    Budget,
    ListingUse,
    Share,
    listing_entry,
)
from skill_lint.model.facts import HEADER
from skill_lint.model.repository import Repository
from skill_lint.model.roles import Role
from skill_lint.model.skills import Skill
from skill_lint.model.tokens import TOKENS, estimate_tokens
from skill_lint.text import paths

_REFERENCE_FOLDERS = ("references", "reference")


class Cost(NamedTuple):
    """Tokens that are `always` loaded, loaded `on_use`, and loaded `on_demand`."""

    always: int
    on_use: int
    on_demand: int

    @property
    def total(self) -> int:
        return sum(self)


class SkillCost(NamedTuple):
    skill: Skill
    cost: Cost
    references: dict[str, int]


class BundleCost(NamedTuple):
    bundle: Bundle
    cost: Cost
    listings: Sequence[ListingUse]


class HarnessCost(NamedTuple):
    bundle: Bundle
    allocation: Allocation
    shares: Sequence[Share]


class Ledger(NamedTuple):
    """`total` is that of `skills`."""

    budget: Budget
    skills: Sequence[SkillCost]
    total: Cost
    bundles: Sequence[BundleCost]
    harnesses: Sequence[HarnessCost]


def draw_up(repository: Repository, budget: Budget, order: str) -> Ledger:
    """For the reported skills, and the whole of each bundle that has one. `order` is a part of `Cost`, or `name`."""

    def is_reported(bundle: Bundle) -> bool:
        return any(map(repository.is_reported, (*bundle.paths, *bundle.components)))

    def place(name: str, cost: Cost) -> tuple[int, str]:
        return 0 if order == "name" else -getattr(cost, order), name

    bundles = list(filter(is_reported, repository.derived(find_bundles)))
    references = _references(repository)
    members = {skill.path: skill for bundle in bundles for skill in bundle.skills}
    costs = {path: _skill_cost(repository, skill, references.get(path, ())) for path, skill in members.items()}
    skills = [each for path, each in costs.items() if repository.is_reported(path)]
    bundle_costs = [
        BundleCost(
            bundle,
            _summed(
                [*(costs[s.path].cost for s in bundle.skills), *(_file_cost(repository, p) for p in bundle.components)]
            ),
            list(budget.listing_uses(repository, bundle)),
        )
        for bundle in bundles
    ]
    harnesses = {harness.folder: harness for harness in repository.harnesses}
    return Ledger(
        budget,
        sorted(skills, key=lambda each: place(each.skill.name, each.cost)),
        _summed(each.cost for each in skills),
        sorted(bundle_costs, key=lambda each: place(each.bundle.name, each.cost)),
        [
            HarnessCost(bundle, *budget.shares(repository, harnesses[bundle.folder]))
            for bundle in bundles
            if bundle.kind == "harness"
        ],
    )


def _summed(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(Cost(0, 0, 0), *costs, strict=True)))


def _file_cost(repository: Repository, path: str, name: str = "") -> Cost:
    header = repository.fact(HEADER, path).root
    always = estimate_tokens(listing_entry(name or header.text("name") or paths.stem(path), header))
    return Cost(always, repository.fact(TOKENS, path).body, 0)


def _skill_cost(repository: Repository, skill: Skill, files: Sequence[str]) -> SkillCost:
    sources = (source for source in map(repository.source, files) if not source.fault and "\0" not in source.text)
    references = {source.path: estimate_tokens(source.text) for source in sources}
    cost = _file_cost(repository, skill.path, skill.name)._replace(on_demand=sum(references.values()))
    return SkillCost(skill, cost, references)


def _references(repository: Repository) -> dict[str, list[str]]:
    """By the path of their skill: Markdown for the agent, and all in `references/`. A harness's go to its lead."""
    owners = dict(repository.layout.skill_folders)
    for harness in repository.harnesses:
        if lead := (harness.orchestrator and harness.orchestrator.skill) or next(iter(harness.skills), None):
            owners[harness.folder] = lead.path
    files = {path for path, role in repository.layout.roles.items() if role is Role.REFERENCE}
    for folder in owners:
        for name in _REFERENCE_FOLDERS:
            below = repository.listing.files_below(paths.join(folder, name))
            files.update(path for path in below if repository.role(path) is None)
    found: dict[str, list[str]] = {}
    for path in sorted(files):
        if (home := repository.folder_of(path)) in owners:
            found.setdefault(owners[home], []).append(path)
    return found
