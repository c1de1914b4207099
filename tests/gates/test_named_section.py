import shutil

from support import FIXTURES


def test_a_section_with_the_very_name_is_found_though_it_fills_a_slot_of_the_template(repo):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    gates = "gates:\n  G3: {check: {one_of: {section: Verdict, values: [Cross, Wait]}}}\n"
    repo.write({"config/gates.yaml": gates, "report.md": "# Tides\n\n## Scope\n\nFriday.\n\n## Verdict\n\nWait.\n"})
    assert "G3  passed" in repo.run("gate", "report.md").stdout
