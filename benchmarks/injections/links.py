"""Broken links and references to bundled files."""

import re
from collections.abc import Callable

from injections.site import Place, Site, injects


def _linked(site: Site) -> tuple[str, str]:
    """A bundled file that SKILL.md links to, and a pattern for the link's target."""
    inside = (path.removeprefix(f"{site.folder}/") for path in site.files)
    file = site.pick(path for path in inside if re.search(rf"\]\((?:\./)?{re.escape(path)}\)", site.text(site.main)))
    return file, rf"\]\((?:\./)?({re.escape(file)})\)"


def _relink(site: Site, change: Callable[[str], str]) -> list[Place]:
    return site.replace(site.main, _linked(site)[1], change, prose=True)


def _mentions(site: Site, file: str) -> list[Place]:
    return [Place(site.main, number, number) for number, line in enumerate(site.lines(site.main), 1) if file in line]


@injects("links/missing-file")
def misspell_a_link(site: Site) -> list[Place]:
    return _relink(site, site.misspell)


@injects("links/missing-file")
def rename_a_linked_file(site: Site) -> list[Place]:
    file, _ = _linked(site)
    site.files[f"{site.folder}/archive/old-{file.rpartition('/')[2]}"] = site.files.pop(f"{site.folder}/{file}")
    return _mentions(site, file)


@injects("links/missing-bundled-file")
def delete_a_file_named_without_a_link(site: Site) -> list[Place]:
    text = site.text(site.main)
    inside = (path.removeprefix(f"{site.folder}/") for path in site.files)
    file = site.pick(
        path for path in inside if "/" in path and re.search(rf"[ `]{re.escape(path)}", text) and f"{path})" not in text
    )
    del site.files[f"{site.folder}/{file}"]
    return _mentions(site, file)


@injects("links/wrong-case")
def change_the_case_of_a_link(site: Site) -> list[Place]:
    return _relink(site, site.one_of(str.capitalize, str.upper))


@injects("links/backslash")
def use_backslashes(site: Site) -> list[Place]:
    return _relink(site, lambda old: old.replace("/", "\\"))


@injects("links/absolute-path")
def link_into_a_home_folder(site: Site) -> list[Place]:
    home = site.one_of("/Users/mara/code", "/home/tomas", "C:/Users/mara", "file:///Users/mara")
    return _relink(site, lambda old: f"{home}/{site.folder}/{old}")


@injects("links/dead-anchor")
def misspell_an_anchor(site: Site) -> list[Place]:
    return site.replace(site.file(r"\.md$"), r"\]\([\w./-]*#([\w-]+)\)", site.misspell, prose=True)


@injects("links/undefined-reference")
def drop_a_link_definition(site: Site) -> list[Place]:
    label = site.one_of("docs", "guide", "api-ref", "1")
    return site.replace(site.main, r"\](\(https?://[^()\s]+\))", lambda _: f"[{label}]", prose=True)


@injects("links/leaves-plugin")
def link_out_of_the_plugin(site: Site) -> list[Place]:
    return _relink(site, lambda _: "../../../../README.md")
