"""`skill-lint resolve`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import (
    ProjectOptions,
    as_record,
    config_option,
    format_option,
    names_in,
    paths_argument,
    target_option,
)
from skill_lint.cli.semantic import SemanticOptions, semantic_options
from skill_lint.cli.viewing import skills_in
from skill_lint.report.columns import columns
from skill_lint.report.json_text import json_text
from skill_lint.report.paths import Relative, shown_paths
from skill_lint.resolver.needs import Need, needs_of
from skill_lint.resolver.ranking import Match, Ranking, Resolver
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted, quoted


@dataclass(frozen=True, kw_only=True)
class ResolveOptions(ProjectOptions, SemanticOptions):
    query: str
    format_name: str
    top: int
    tools: Sequence[str]


@click.command("resolve")
@click.argument("query")
@paths_argument
@format_option("text", "json")
@click.option(
    "--top", type=click.IntRange(min=0), default=10, show_default=True, metavar="N", help="List N skills; 0 lists all."
)
@click.option(
    "--tool",
    "tools",
    multiple=True,
    metavar="NAME",
    help="A tool that the host offers; others are missing. Can be repeated.",
)
@semantic_options
@target_option
@config_option
@as_record(ResolveOptions)
def command(options: ResolveOptions) -> int:
    """Show which skill a query selects, and why.

    It goes by words; a host's model may choose otherwise. Exits 1 when no skill reaches the
    threshold, or when the chosen one lacks a dependency or a tool.
    """
    if not options.query.strip():
        raise click.BadParameter("It is empty.", param_hint="QUERY")
    repository, skills = skills_in(options)
    ranking = Resolver(repository, skills, options.embedder(repository.root)).rank(options.query)
    available = names_in(options.tools) if options.tools else None
    needs = needs_of(repository, ranking.winner.skill, available) if ranking.winner else []
    matches, relative = ranking.matches[: options.top or None], shown_paths(repository.root)
    if options.format_name == "json":
        console.emit(json_text(_json(relative, ranking, matches, needs)))
    else:
        console.emit("\n".join((*_ranking_lines(relative, ranking, matches), *_verdict_lines(ranking, needs), "")))
    return 0 if ranking.winner and all(need.status != "missing" for need in needs) else 1


def _ranking_lines(relative: Relative, ranking: Ranking, matches: Sequence[Match]) -> Iterator[str]:
    yield printable(f"Keywords: {', '.join(ranking.keywords) or 'none'}")
    if ranking.model:
        terms = f"{ranking.keyword_weight} x keywords + {ranking.semantic_weight} x semantic ({ranking.model})"
    else:
        terms = "keywords alone, since no embeddings are used (see --semantic)"
    yield printable(f"Score: 1 for a name or a trigger phrase, else {terms}")
    if any(match.relevance is not None for match in matches):
        yield "A plain skill's keywords weigh more if they are rare, or in its name."
    yield ""
    names = [match.skill.name for match in matches]
    rows = [("Score", "Keywords", "Semantic", "Skill", "Matched")]
    for match in matches:
        name, semantic = match.skill.name, "-" if match.semantic is None else f"{match.semantic:.3f}"
        label = name if names.count(name) == 1 else f"{name} ({relative(match.skill.path)})"
        evidence = {
            "name": "its name",
            "trigger": f"trigger {quoted(match.trigger)}",
            "score": ", ".join(match.matched),
        }
        share = f"{len(match.matched)}/{len(ranking.keywords)}"
        rows.append((f"{match.score:.3f}", share, semantic, label, evidence[match.reason]))
    yield from columns(rows, right=(0, 1, 2), cramped=True)
    if left := len(ranking.matches) - len(matches):
        yield f"and {counted(left, 'more skill')}"
    yield ""


def _verdict_lines(ranking: Ranking, needs: Sequence[Need]) -> Iterator[str]:
    winner = ranking.winner
    yield click.style(printable(ranking.verdict), bold=True)
    if winner is None:
        return
    if ties := sum(match.strength == winner.strength for match in ranking.matches) - 1:
        yield f"It ties with {counted(ties, 'other skill')}; kind, priority and name decide."
    if not needs:
        yield "It declares no dependencies and no tools."
        return
    rows = [
        (
            need.status,
            need.kind,
            need.name,
            need.detail + ("" if need.owner is winner.skill else f" (for {need.owner.name})"),
        )
        for need in needs
    ]
    yield from (f"  {line}" for line in columns(rows, cramped=True))
    if missing := sum(need.status == "missing" for need in needs):
        yield click.style(f"It cannot run: {counted(missing, 'need is', 'needs are')} not met.", fg="red")


def _json(relative: Relative, ranking: Ranking, matches: Sequence[Match], needs: Sequence[Need]) -> dict[str, Any]:
    def described(match: Match) -> dict[str, Any]:
        return {
            "name": match.skill.name,
            "path": relative(match.skill.path),
            "score": round(match.score, 4),
            "reason": match.reason,
            "trigger": match.trigger or None,
            "keyword": round(match.keyword, 4),
            "relevance": match.relevance and round(match.relevance, 4),
            "semantic": match.semantic and round(match.semantic, 4),
            "matched": match.matched,
        }

    return {
        "version": 1,
        "query": ranking.query,
        "keywords": ranking.keywords,
        "threshold": ranking.threshold,
        "weights": {"keyword": ranking.keyword_weight, "semantic": ranking.semantic_weight},
        "model": ranking.model,
        "winner": ranking.winner and described(ranking.winner),
        "needs": [
            {
                "skill": need.owner.name,
                "kind": need.kind,
                "name": need.name,
                "status": need.status,
                "detail": need.detail,
            }
            for need in needs
        ],
        "ranking": [described(match) for match in matches],
    }
