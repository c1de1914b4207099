"""Mistakes in the frontmatter."""

import json
import re

from injections.site import FRONTMATTER, Place, Site, injects


def _plain(value: str) -> str:
    return re.sub(r"[^\w ,.]", "", value)


@injects("frontmatter/invalid-yaml")
def unquote_a_colon(site: Site) -> list[Place]:
    return site.set_key("description", lambda old: f"description: {_plain(old)} Use when: asked.\n")


@injects("frontmatter/invalid-yaml")
def break_the_yaml(site: Site) -> list[Place]:
    form = site.one_of('"{}', "'{} It's quick.'", "`x` {}", "[Beta] {}", "*{}*", "{}\n\tversion: 1")
    return site.set_key("description", lambda old: f"description: {form.format(_plain(old))}\n")


@injects("frontmatter/comment-cuts-value")
def cut_the_description_with_a_hash(site: Site) -> list[Place]:
    rest = site.one_of("#123 and its duplicates.", "#general on Slack.", "# of retries.")
    return site.set_key("description", lambda old: f"description: {_plain(old)} Covers {rest}\n")


@injects("frontmatter/duplicate-key")
def repeat_a_key(site: Site) -> list[Place]:
    key = site.one_of("name", "description")
    return site.set_key(key, lambda old: f"{key}: {json.dumps(old)}\n" * 2)


@injects("frontmatter/duplicate-name")
def copy_a_skill_without_renaming_it(site: Site) -> list[Place]:
    copy = {path.replace(site.folder, f"{site.folder}-v2", 1): data for path, data in site.files.items()}
    site.files.update(copy)
    return [Place(site.main), Place(f"{site.folder}-v2/SKILL.md")]


@injects("frontmatter/field-length")
def lengthen_the_description(site: Site) -> list[Place]:
    return site.set_key("description", lambda old: f"description: {json.dumps(old * (1024 // len(old) + 1))}\n")


@injects("frontmatter/invalid-name")
def leave_kebab_case(site: Site) -> list[Place]:
    change = site.one_of(
        str.title, str.upper, lambda old: f"{old}_v2", lambda old: f"{old}-", lambda old: f"{old} skill"
    )
    return site.set_key("name", lambda old: f"name: {change(old)}\n")


@injects("frontmatter/name-mismatch")
def rename_the_skill_but_not_its_folder(site: Site) -> list[Place]:
    return site.set_key("name", lambda old: f"name: {site.misspell(old)}\n")


@injects("frontmatter/invalid-value", "harness")
def give_a_value_out_of_range(site: Site) -> list[Place]:
    return site.add_key(site.one_of("priority: 5000", "priority: -1", "category: helper"), site.file("^skills/sub-"))


@injects("frontmatter/invalid-version", "harness")
def give_a_bad_version(site: Site) -> list[Place]:
    return site.add_key(f"version: {site.one_of('latest', '1.0.x', '1.2.3.4', 'v2')}", site.file("^skills/sub-"))


@injects("frontmatter/missing")
def drop_the_frontmatter(site: Site) -> list[Place]:
    return site.write(site.main, FRONTMATTER.sub("", site.text(site.main)))


@injects("frontmatter/missing-field")
def drop_a_field(site: Site) -> list[Place]:
    key = site.one_of("name", "description")
    site.set_key(key, lambda _: site.one_of("", f"{key}:\n", f'{key}: ""\n'))
    return [Place(site.main, 1, FRONTMATTER.findall(site.text(site.main))[0].count("\n"))]


@injects("frontmatter/misspelt-key")
def misspell_a_key(site: Site) -> list[Place]:
    key, value = site.one_of(
        ("allowed-tools", "Read"), ("license", "MIT"), ("argument-hint", "a file"), ("user-invocable", "false")
    )
    return site.add_key(f"{site.misspell(key)}: {value}")


@injects("frontmatter/not-first")
def put_text_above_the_frontmatter(site: Site) -> list[Place]:
    return site.splice(site.main, 0, 0, site.one_of("\n", "<!-- Copyright 2026 -->\n", "# Skill\n\n"))


@injects("frontmatter/unclosed")
def drop_the_closing_dashes(site: Site) -> list[Place]:
    end = len(FRONTMATTER.findall(site.text(site.main))[0])
    return [Place(site.main, 1, site.splice(site.main, end - 4, end, "")[0].last + 3)]


@injects("frontmatter/wrong-type")
def give_the_wrong_type(site: Site) -> list[Place]:
    if site.one_of(True, False):
        return site.set_key("description", lambda old: f"description:\n  - {json.dumps(old)}\n")
    return site.add_key(site.one_of("metadata: internal", "user-invocable: maybe", "compatibility: [git, node]"))
