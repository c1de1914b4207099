import pytest

from support import skill


@pytest.mark.parametrize(("name", "count"), [("python-rope-care", 1), ("rope-cli", 0)])
def test_a_skill_may_need_the_package_that_it_is_named_after(repo, name, count):
    repo.write({f"skills/{name}/SKILL.md": skill(name, extra=f"requires: [{name}]\n")})
    assert len(repo.lint("graph/self-dependency")) == count
