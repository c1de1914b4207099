"""Damage to bytes and to whole files."""

from injections.site import Place, Site, UnsuitableError, injects

_IN_WORD = r" [a-z]{2}()[a-z]{2,} "


@injects("file/byte-order-mark")
def add_byte_order_mark(site: Site) -> list[Place]:
    return site.splice(site.main, 0, 0, "\ufeff")


@injects("file/control-character")
def add_control_character(site: Site) -> list[Place]:
    return site.replace(site.main, _IN_WORD, lambda _: site.pick("\a\b\x0b\x1b"))


@injects("file/invisible-character")
def add_invisible_character(site: Site) -> list[Place]:
    return site.replace(site.main, _IN_WORD, lambda _: site.pick("\u200b\u202e\u2066\U000e0041"))


@injects("file/empty")
def empty_the_skill(site: Site) -> list[Place]:
    return site.write(site.main, site.one_of("", "\n"))


@injects("file/empty")
def empty_a_reference(site: Site) -> list[Place]:
    return site.write(site.file(r"/references/.*\.md$"), "")


@injects("file/entry-name-case")
def change_the_case_of_skill_md(site: Site) -> list[Place]:
    path = f"{site.folder}/{site.one_of('skill.md', 'Skill.md', 'SKILL.MD')}"
    site.files[path] = site.files.pop(site.main)
    return [Place(path)]


@injects("file/merge-conflict")
def leave_a_merge_conflict(site: Site) -> list[Place]:
    line = site.pick(block.map[0] for block in site.blocks(site.main, "inline"))
    (ours,) = site.lines(site.main, line, line + 1)
    return site.replace_lines(site.main, line, line + 1, f"<<<<<<< HEAD\n{ours}=======\n{ours.lower()}>>>>>>> main\n")


@injects("file/mojibake")
def garble_a_line(site: Site) -> list[Place]:
    return site.replace(site.main, r"^(.*[^\x00-\x7f].*)$", lambda line: line.encode().decode("cp1252", "replace"))


@injects("file/not-utf8")
def save_in_another_encoding(site: Site) -> list[Place]:
    data = site.text(site.main).encode(site.one_of("utf-16", "cp1252"), "replace")
    if data.isascii():
        raise UnsuitableError
    site.files[site.main] = data
    return [Place(site.main)]


@injects("file/symlink-stub")
def leave_a_symlink_stub(site: Site) -> list[Place]:
    return site.write(site.main, f"../../shared/{site.main}")


@injects("file/unreadable")
def leave_a_dangling_symlink(site: Site) -> list[Place]:
    del site.files[site.main]
    site.links[site.main] = "../moved/SKILL.md"
    return [Place(site.main)]
