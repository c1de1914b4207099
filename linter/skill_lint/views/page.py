"""The report as one HTML page that needs no network: causes, hosts, token budgets and the graph."""

import base64
import hashlib
from collections import Counter
from functools import partial
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from skill_lint.budget.ledger import Cost, draw_up
from skill_lint.model.costs import budget_for
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.report.causes import by_cause
from skill_lint.report.excerpts import excerpt
from skill_lint.report.summary import LintReport, next_step, place_of, summary_lines
from skill_lint.text.patterns import pattern
from skill_lint.text.terminal import printable
from skill_lint.version import __version__
from skill_lint.views.drawing import Drawing
from skill_lint.views.graph_layout import figures
from skill_lint.views.hosts import host_report

_CODE_SPAN = pattern(r"(?<!`)`([^`]++)`(?!`)")


def render(report: LintReport) -> str:
    """The page is ASCII, so the console's encoding cannot spoil it."""
    repository, findings = report.outcome.repository, report.outcome.findings
    relative = report.paths_from(Path.cwd())
    style, script = _asset("page.css"), _asset("page.js")
    hosts, verdicts = hosts_for(repository.settings).considered, host_report(repository)["skills"]
    ledger = draw_up(repository, budget_for(repository.settings), "total")
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"number": "{:,}".format, "pieces": _CODE_SPAN.split}
    page = environment.get_template("page.html.jinja").render(
        name=repository.root.name,
        version=__version__,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'",
        summary=summary_lines(report),
        next_step=next_step(report),
        crashes=report.outcome.crashes,
        severities=Counter(finding.severity for finding in findings),
        rules=sorted({finding.rule for finding in findings}),
        groups=by_cause(findings),
        hosts=hosts,
        verdicts=verdicts,
        totals={host.id: Counter(skill["hosts"][host.id]["verdict"] for skill in verdicts) for host in hosts},
        ledger=ledger,
        largest={part: max((getattr(each.cost, part) for each in ledger.skills), default=0) for part in Cost._fields},
        figures=figures(Drawing(repository, relative)),
        relative=relative,
        place=partial(place_of, relative=relative),
        excerpt=partial(excerpt, repository),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _digest(text: str) -> str:
    """By this the browser knows our own style and script, and it refuses all others."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
