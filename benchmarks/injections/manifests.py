"""Mistakes in a plugin's manifest, its marketplace entry, its dependencies and its evals."""

import hashlib
import json
import re

from injections.site import MANIFEST, MARKETPLACE, Place, Site, injects

_ENTRY = [Place(MARKETPLACE)]


def _set(site: Site, key: str, value: object) -> list[Place]:
    """Put a key on the manifest's second line, in place of any that it has."""
    site.write_json(MANIFEST, {name: old for name, old in json.loads(site.text(MANIFEST)).items() if name != key})
    return site.splice(MANIFEST, 2, 2, f'  "{key}": {json.dumps(value)},\n')


def _add_skill(site: Site, extra: str = "") -> list[Place]:
    header = f"---\nname: {site.name}\ndescription: Prepares the input for {site.name}.\n{extra}---\n"
    return site.write(f"skills/{site.name}/SKILL.md", f"{header}\nPrepare the input.\n")


def _add_evals(site: Site) -> str:
    path = f"{site.folder}/evals/evals.json"
    case = {"id": 1, "prompt": "Do the usual job.", "expected_output": "A report.", "files": ["evals/input.txt"]}
    site.write(f"{site.folder}/evals/input.txt", "Input.\n")
    site.write_json(path, {"skill_name": site.folder.rpartition("/")[2], "evals": [case]})
    site.settle()
    return path


@injects("registry/byte-order-mark")
def add_a_mark_to_a_manifest(site: Site) -> list[Place]:
    return site.splice(MANIFEST, 0, 0, "\ufeff")


@injects("registry/invalid-syntax")
def drop_a_comma_from_a_manifest(site: Site) -> list[Place]:
    (place,) = site.replace(MANIFEST, r'"(,)$', lambda _: "")
    return [place._replace(last=place.last + 1)]


@injects("registry/duplicate-key")
def repeat_a_manifest_key(site: Site) -> list[Place]:
    return site.replace(MANIFEST, r'^(  "\w+": ".*",\n)', lambda line: line * 2)


@injects("registry/invalid-field")
def give_a_manifest_field_the_wrong_type(site: Site) -> list[Place]:
    return _set(site, *site.one_of(("author", "Mara"), ("keywords", "lint"), ("version", 2), ("name", "My Plugin")))


@injects("registry/misspelt-key")
def misspell_a_manifest_key(site: Site) -> list[Place]:
    return site.replace(MANIFEST, r'^  "(version|description|author|license|keywords)"', site.misspell)


@injects("registry/invalid-path")
def give_a_path_a_refused_form(site: Site) -> list[Place]:
    return _set(site, "skills", site.one_of("skills/", "../skills", "/skills"))


@injects("registry/missing-path")
def misspell_a_manifest_path(site: Site) -> list[Place]:
    return _set(site, "skills", [f"./{site.misspell(site.folder)}"])


@injects("registry/file-for-folder")
def point_at_skill_md(site: Site) -> list[Place]:
    return _set(site, "skills", [f"./{site.main}"])


@injects("registry/misplaced-component")
def move_skills_beside_the_manifest(site: Site) -> list[Place]:
    site.files = {re.sub("^skills/", ".claude-plugin/skills/", path): data for path, data in site.files.items()}
    return [Place(".claude-plugin")]


@injects("registry/missing-path")
def misspell_a_plugin_source(site: Site) -> list[Place]:
    site.entry["source"] += "-old"
    return _ENTRY


@injects("registry/unregistered-plugin")
def drop_a_marketplace_entry(site: Site) -> list[Place]:
    site.entry = {}
    return [Place(MANIFEST), *_ENTRY]


@injects("registry/version-drift")
def let_a_version_drift(site: Site) -> list[Place]:
    site.entry["version"] = "0.0.1"
    return _set(site, "version", "3.1.0") + _ENTRY


@injects("registry/conflicting-manifest")
def declare_components_twice(site: Site) -> list[Place]:
    site.entry.update(strict=False, skills=[f"./{site.folder}"])
    return _set(site, "skills", [f"./{site.folder}"]) + _ENTRY


@injects("registry/stale-digest")
def edit_an_indexed_skill(site: Site) -> list[Place]:
    index, name = ".well-known/agent-skills/index.json", site.folder.rpartition("/")[2]
    digest = f"sha256:{hashlib.sha256(site.files[site.main]).hexdigest()}"
    entry = {"name": name, "type": "skill-md", "description": "A skill.", "url": f"../../{site.main}", "digest": digest}
    site.write_json(index, {"$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": [entry]})
    site.settle()
    site.insert("Ask before you start.")
    return [Place(index)]


@injects("graph/unknown-plugin")
def depend_on_an_unknown_plugin(site: Site) -> list[Place]:
    return _set(site, "dependencies", [site.one_of("shared-tools", "core", "git-helpers")])


@injects("graph/cycle")
def close_a_cycle(site: Site) -> list[Place]:
    other = _add_skill(site, f"dependencies: [{site.folder.rpartition('/')[2]}]\n")
    site.settle()
    return site.add_key(f"dependencies: [{site.name}]") + other


@injects("graph/self-dependency")
def depend_on_itself(site: Site) -> list[Place]:
    return site.add_key(f"dependencies: [{site.folder.rpartition('/')[2]}]")


@injects("graph/unknown-skill")
def misspell_a_dependency(site: Site) -> list[Place]:
    _add_skill(site)
    site.settle()
    return site.add_key(f"dependencies: [{site.misspell(site.name)}]")


@injects("graph/unsatisfied-version")
def ask_for_a_missing_version(site: Site) -> list[Place]:
    _add_skill(site, "version: 1.4.0\n")
    site.settle()
    return site.add_key(f'dependencies: ["{site.name}@{site.one_of("^2.0", "~1.3", ">=1.5")}"]')


@injects("graph/missing-file")
def depend_on_a_missing_file(site: Site) -> list[Place]:
    return site.add_key(f"dependencies:\n  - {{type: {site.one_of('file', 'config')}, spec: data/limits.json}}")


@injects("graph/invalid-dependency")
def malform_a_dependency(site: Site) -> list[Place]:
    return site.add_key("dependencies:\n  - " + site.one_of("{type: pakage, spec: requests}", "{type: file}"))


@injects("scenarios/evals-name-mismatch")
def misspell_the_skill_in_evals(site: Site) -> list[Place]:
    return site.replace(_add_evals(site), r'"skill_name": "(.*)"', site.misspell)


@injects("scenarios/invalid-evals")
def malform_evals(site: Site) -> list[Place]:
    (place,) = site.replace(_add_evals(site), r'"(prompt|evals)":', site.misspell)
    return [Place(place.path)]


@injects("scenarios/missing-eval-file")
def misspell_an_eval_file(site: Site) -> list[Place]:
    return site.replace(_add_evals(site), r'"evals/(input)', site.misspell)
