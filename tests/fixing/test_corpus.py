from skill_lint.engine.linter import Linter
from skill_lint.engine.project import open_project
from skill_lint.fixing.loop import plan_fixes


def test_the_safe_fixes_clear_every_unquoted_colon_in_the_corpus(corpus):
    mended = 0
    for root in sorted(corpus.iterdir()):
        plan = plan_fixes(Linter(open_project([root], flags={"select": ["frontmatter/invalid-yaml"]})))
        assert [finding.location.path for finding in plan.after.findings] == [], root.name
        mended += len(plan.fixed)
    assert mended > 20
