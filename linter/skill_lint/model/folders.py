"""What folders are called by convention."""

from skill_lint.text.patterns import pattern

# The folders of the Agent Skills specification.
STANDARD = ("references", "scripts", "assets")
# Wherever skills keep what they bundle.
RESOURCES = (*STANDARD, "reference", "resources", "templates", "examples", "prompts")
# In prose, a path that starts at one of these may be a bundled file.
MENTIONED = (*STANDARD, "reference", "resources", "templates", "examples", "tools")
# A dependency that starts at one of these is a file of the skill or its harness.
NEEDED = (*STANDARD, "skills")
# What lies in these is shown or copied, and is no part of the repository's own set-up.
SAMPLES = ("references", "assets", "templates", "template", "examples")
# Where a template is looked for, given its name alone.
TEMPLATE_HOMES = ("", "references", "templates", "assets", "assets/templates", "references/templates")
# A schema in one of these belongs to the skill or the harness beside it.
SCHEMA_HOMES = (
    *("references", "assets", "resources", "templates", "examples"),
    *("config", "schema", "schemas", "skills", "tests", "tools"),
)
# Where a plugin keeps what hosts load or start.
COMPONENTS = ("skills", "commands", "agents", "hooks", "bin", "output-styles", "monitors")
TESTS = ("test", "tests", "fixtures", "testdata", "__tests__")
# What lies in these, at any depth, is copied into the user's project.
COPIED = ("templates", "template", "assets", "boilerplate", "scaffold")
# One of these makes its folder a package of code.
PACKAGE_FILES = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "pom.xml", "build.gradle")
# A web site serves what lies in these as it is.
SERVED = ("public", "static", "docs")

_SAMPLES = pattern(
    r"(?:^|[-_])(?:examples?|samples?|fixtures?|expected|outputs|demos?)(?:[-_]|$)|^(?:evals?|testdata)$"
)
# `backup` alone may be a subject, so it needs a mark before it.
_SHELF = pattern(
    r"(?i)[._]*+(?:(?:skills|commands|agents|plugins|docs)[-_.])?"
    r"(?:archive[ds]?|deprecated|legacy|retired|obsolete|disabled|old|attic|drafts|in-progress|(?<=[-_.])(?:backups?|bak)"
    r"|vendors?|vendored|third[-_]party|upstream)(?:[-_](?:skills|commands|agents|plugins|docs|v?\d[\d.-]*+))?"
)
_BLANK = r"[._]*(?:(?:skills?|plugin)[-_])?(?:templates?|skeleton|starter|boilerplate)(?:[-_](?:skill|plugin))?"
# The blank may be a whole plugin, with the skill inside it.
_TEMPLATE_SKILL = pattern(
    rf"(?i)(?:^|/)(?:{_BLANK}|(?:templates?(?:/{_BLANK}/skills)?|plugin[-_]template/skills)/[^/]+)/SKILL\.md$|\{{\{{"
)
_HOST_FOLDER = pattern(r"(?:^|/)\.(?:claude|agents?|github|codex|cursor|gemini|opencode|windsurf)/")


def holds_samples(name: str) -> bool:
    """Whether a folder inside a skill is for forms or for samples of input and output."""
    return name in COPIED or _SAMPLES.search(name) is not None


def is_among_samples(folder: str) -> bool:
    """Whether it is, or lies in, a folder of samples or of tests."""
    return not set(folder.split("/")).isdisjoint((*SAMPLES, *TESTS))


def is_shelf(name: str) -> bool:
    """Whether what lies in a folder of this name is put away, unless something loads or ships it."""
    return _SHELF.fullmatch(name) is not None


def is_template_skill(path: str) -> bool:
    """A SKILL.md that exists to be copied and filled in."""
    return _TEMPLATE_SKILL.search(path) is not None


def is_test_input(path: str) -> bool:
    """Whether a relative path leads into a folder of one test or eval, or of their fixtures."""
    return not {*TESTS, "evals", "eval"}.isdisjoint(path.split("/")[:-2]) or "fixtures" in path.split("/")[:-1]


def project_of(path: str) -> str | None:
    """The folder that a host runs this file from, if it is a project's own. In a monorepo that may be one package."""
    found = _HOST_FOLDER.search(path)
    return path[: found.start()] if found else None
