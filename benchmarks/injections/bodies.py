"""Mistakes in sections and Markdown, and unfinished text."""

import re
from itertools import pairwise

from injections.site import Place, Site, injects


def _section(site: Site, path: str, title: str) -> tuple[int, int]:
    """The lines of a level-2 section."""
    starts = [block.map[0] for block in site.blocks(path, "heading_open") if block.tag == "h2"]
    lines = site.lines(path)
    bounds = zip(starts, [*starts[1:], len(lines)], strict=False)
    return site.pick((start, end) for start, end in bounds if re.match(f"## (?:{title})$", lines[start]))


@injects("sections/missing-required", "harness")
def drop_a_required_section(site: Site) -> list[Place]:
    path = site.file("^skills/sub-")
    site.replace_lines(path, *_section(site, path, "Role & Persona|Workflow"), "")
    return [Place(path)]


@injects("sections/empty-required", "harness")
def empty_a_required_section(site: Site) -> list[Place]:
    path = site.file("^skills/sub-")
    start, end = _section(site, path, "Role & Persona|Workflow")
    return site.replace_lines(path, start, end, site.lines(path)[start] + "\n")


@injects("sections/repeated-heading")
def paste_a_section_twice(site: Site) -> list[Place]:
    start, end = _section(site, site.main, ".+")
    return [
        *site.replace_lines(site.main, start, start, "".join(site.lines(site.main, start, end))),
        Place(site.main, end + 1, end + 1),
    ]


@injects("sections/skipped-level")
def skip_a_heading_level(site: Site) -> list[Place]:
    headings = site.blocks(site.main, "heading_open")
    line = site.pick(
        b.map[0] for a, b in pairwise(headings) if int(b.tag[1]) == int(a.tag[1]) + 1 < 6 and "#" in b.markup
    )
    return site.replace_lines(site.main, line, line + 1, "#" + site.lines(site.main)[line])


@injects("sections/step-order")
def repeat_a_step_number(site: Site) -> list[Place]:
    return site.replace(site.main, r"^#+ Step ([2-9])[:. ]", lambda old: str(int(old) - 1), prose=True)


@injects("markdown/accidental-heading")
def put_a_rule_under_a_paragraph(site: Site) -> list[Place]:
    lines = site.lines(site.main)
    ends = (block.map[1] for block in site.blocks(site.main, "paragraph_open") if not block.level)
    line = site.pick(end for end in ends if lines[end - 1].endswith(".\n"))
    site.replace_lines(site.main, line, line, "---\n")
    return [Place(site.main, line, line + 1)]


@injects("markdown/headerless-table")
def drop_a_delimiter_row(site: Site) -> list[Place]:
    start, end = site.pick(site.blocks(site.main, "table_open")).map
    site.replace_lines(site.main, start + 1, start + 2, "")
    return [Place(site.main, start + 1, end)]


@injects("markdown/split-table")
def split_a_table(site: Site) -> list[Place]:
    start, end = site.pick(site.blocks(site.main, "table_open")).map
    line = site.pick(range(start + 3, end))
    site.replace_lines(site.main, line, line, "\n")
    return [Place(site.main, line + 1, line + 2)]


@injects("markdown/unclosed-fence")
def drop_a_closing_fence(site: Site) -> list[Place]:
    start, end = site.pick(site.blocks(site.main, "fence")).map
    site.replace_lines(site.main, end - 1, end, "")
    return [Place(site.main, start + 1, end)]


@injects("markdown/nested-fence")
def nest_a_fence(site: Site) -> list[Place]:
    start, end = site.pick(
        block.map for block in site.blocks(site.main, "fence") if block.markup == "```" and not block.level
    )
    inner = "".join(site.lines(site.main, start, end))
    return site.replace_lines(site.main, start, end, f"```markdown\n## Usage\n\n{inner}\nThat is all.\n```\n")


@injects("placeholders/todo")
def leave_a_todo(site: Site) -> list[Place]:
    return site.insert(
        site.one_of(
            "TODO: cover the error cases.",
            "<!-- TODO: rewrite -->",
            "**FIXME** this is out of date",
            "TBD",
            "- TODO add an example",
            "[TODO: say which version]",
        )
    )


@injects("placeholders/todo")
def end_a_line_with_a_todo(site: Site) -> list[Place]:
    note = site.one_of(" TODO: verify this.", " (TODO: add a link)", " FIXME: wrong since v2.", " <!-- TODO check -->")
    return site.replace(site.main, r"[a-z]\.()$", lambda _: note, prose=True)


@injects("placeholders/lorem-ipsum")
def leave_lorem_ipsum(site: Site) -> list[Place]:
    return site.insert(site.one_of("Lorem ipsum dolor sit amet, consectetur adipiscing elit.", "Lorem ipsum."))


@injects("placeholders/template-text")
def leave_template_text(site: Site) -> list[Place]:
    if site.one_of(True, False):
        return site.insert(
            site.one_of("# Insert instructions below", "[Add your instructions here]", "Your content goes here.")
        )
    return site.set_key(
        "description", lambda _: "description: Replace with description of the skill and when Claude should use it.\n"
    )
