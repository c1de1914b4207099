"""Make docs/report.png, the README's picture of the text report on fixtures/broken. Needs chromium on the PATH."""

import html
import re
import shutil
from contextlib import chdir
from pathlib import Path

from playwright.sync_api import sync_playwright

from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.report import text
from skill_lint.report.summary import LintReport

DOCS = Path(__file__).resolve().parent
# The classes are named after the terminal's codes.
STYLE = """
pre { width: 112ch; margin: 0; padding: 20px 24px; border-radius: 10px; background: #161a22; color: #dfe4ec;
      font: 14px/1.45 "DejaVu Sans Mono", monospace; white-space: pre-wrap; }
.c1 { font-weight: bold; } .c31 { color: #ff8f8f; } .c33 { color: #eebb5c; } .c34 { color: #7fb0ff; }
"""


def as_span(styled: re.Match[str]) -> str:
    classes = " ".join(f"c{code}" for code in re.findall(r"\d+", styled[1]))
    return f'<span class="{classes}">{styled[2]}</span>'


def main() -> None:
    with chdir(DOCS.parent / "fixtures/broken"):
        project = open_project()
        report = text.render(LintReport(Linter(project).lint(), project.selection.catalog, use_colour=True))
    screen = re.sub(r"((?:\x1b\[\d+m)+)([^\x1b]*)\x1b\[0m", as_span, html.escape(report))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=1.5)
        page.set_content(f"<style>{STYLE}</style><pre>$ <b>skill-lint</b>\n{screen}</pre>")
        page.locator("pre").screenshot(path=DOCS / "report.png", omit_background=True)


if __name__ == "__main__":
    main()
