"""The HTML report, in a real browser."""

import os
import shutil

import pytest

from support import FIXTURES, run, skill

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
ATTACK = '</script></title><img src=x onerror=document.title=1> " onfocus="alert(1) {{7*7}} &amp; é'

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens the report of a folder. The page may ask for nothing else, and may log no error."""
    file, troubles = tmp_path / "report.html", []
    context = browser.new_context(offline=True)

    def open_report(folder):
        done = run(folder, "--ignore", "hosts/competing-skills", "--report", f"html:{file}")
        assert done.returncode in (0, 1), done.stderr
        page = context.new_page()
        page.on("request", lambda request: request.url == file.as_uri() or troubles.append(request.url))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error.message))
        page.goto(file.as_uri())
        return page

    yield open_report
    context.close()
    assert troubles == []


def test_it_shows_source_lines_hosts_bars_and_cycles(opened):
    page = opened(FIXTURES / "broken")
    assert "splices" in page.locator(".finding mark").all_inner_texts()
    assert "dropped" in page.locator("#hosts tr", has_text="knots").inner_text()
    cells = page.locator("#tokens table").first.locator("td:nth-child(3)").all()
    tokens = [int(cell.inner_text()) for cell in cells]
    widths = [cell.locator("rect").bounding_box()["width"] for cell in cells]
    assert [width / max(widths) for width in widths] == pytest.approx([n / max(tokens) for n in tokens], abs=0.01)
    assert sorted(page.locator(".box.cycle text").all_text_contents()) == ["rope-care", "splices"]
    assert page.locator(".arrow.cycle").count() == 2


def test_it_works_by_keyboard_alone(opened, repo):
    repo.write({"a/SKILL.md": "\ufeff" + skill("a"), "b/SKILL.md": skill("b", "[a](gone.md)")})
    repo.write({"skill-lint.toml": 'targets = ["gemini"]'})
    page = opened(repo.root)

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    def places():
        return page.locator(".place:visible").all_inner_texts()

    page.keyboard.type("/gone")
    assert places() == ["b/SKILL.md:5:5"]
    page.keyboard.press("Escape")
    tab_to("[value=error]")
    page.keyboard.press("Space")
    assert (places(), page.inner_text("#shown")) == (["a/SKILL.md:1:1"], "1 finding, 1 cause")
    tab_to("summary")
    page.keyboard.press("Enter")
    assert places() == []
    tab_to("#hosts button")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert page.locator("#hosts tbody th").all_inner_texts() == ["b", "a"]


def test_the_filters_of_rule_and_fix(opened, repo):
    page = opened(repo.write({"a/SKILL.md": "\ufeff" + skill("a", "[a](gone.md)")}).root)
    page.select_option("#rule", "links/missing-file")
    assert page.locator(".rule:visible").all_inner_texts() == ["links/missing-file"]
    page.select_option("#rule", "")
    page.check("#fixable")
    assert page.locator(".rule:visible").all_inner_texts() == ["file/byte-order-mark"]


def test_repository_text_stays_text(opened, repo):
    folder = "a&b" if os.name == "nt" else '"><img src=x>'
    extra = "dependencies: [b]\n'<i>': 1\n"
    repo.write({"b/SKILL.md": skill("b")})
    page = opened(repo.write({f"{folder}/SKILL.md": skill(f"'{ATTACK}'", "[a](gone.md) <u>", extra)}).root)
    assert page.locator("img, i, u, script, [onerror], [onfocus]").count() == 1
    assert page.title() == "repo - skill-lint"
    for section in ("#causes", "#hosts", "#tokens", "#graph"):
        assert ATTACK in page.text_content(section)
    assert page.locator("#tokens tbody th", has_text="onerror").get_attribute("title") == f"{folder}/SKILL.md"


def test_it_follows_light_and_dark(opened):
    page, brightness = opened(FIXTURES / "plugin"), {}
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        brightness[scheme] = page.evaluate(
            "['backgroundColor', 'color'].map(key => +getComputedStyle(document.body)[key].match(/\\d+/)[0] > 128)"
        )
    assert brightness == {"light": [True, False], "dark": [False, True]}


def test_a_thousand_skills_make_a_short_page_in_which_one_can_be_found(opened, repo):
    for n in range(1000):
        repo.write({f"skills/s{n}/SKILL.md": skill(f"s{n}", "[a](gone.md)", f"dependencies: [s{n // 4}]\n" * (n > 0))})
    page = opened(repo.root)
    assert page.evaluate("document.body.scrollHeight") < 4000
    page.fill("#search", "/s777/")
    assert page.locator(".finding:not([hidden])").count() == page.locator(".box.match").count() == 1
    assert page.locator("tbody th:visible").all_inner_texts() == ["s777", "s777"]
    page.focus(".box.match")
    assert sorted(page.locator(".box:not(.faded) text").all_text_contents()) == ["s194", "s777"]
    assert page.inner_text(".neighbours") == "s777 refers to: s194\nUsed by: nothing"
