"""Tokens are made here at run time, so that none is committed."""

import json
import random
import string

import pytest

from skill_lint.queries.codec import encode
from support import skill

ENTRY = "skills/knots/SKILL.md"


def noise(length, letters=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(letters, k=length))


TOKENS = [
    "ghp_" + noise(36),
    "github_pat_" + noise(82),
    "AKIA" + noise(16, string.ascii_uppercase + "234567"),
    f"sk-ant-api03-{noise(93)}AA",
    "sk-proj-" + noise(120),
    "sk_live_" + noise(24),
    f"xoxb-{noise(12, string.digits)}-{noise(13, string.digits)}-{noise(24)}",
    "AIza" + noise(35),
    "npm_" + noise(36),
]
HEADER = "-----BEGIN {} KEY-----".format("RSA PRIVATE")


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:6])
@pytest.mark.parametrize("path", ["references/a.md", "scripts/a.py", "config.json"])
def test_a_token_is_found_in_each_kind_of_file(repo, token, path):
    repo.write({ENTRY: skill(), f"skills/knots/{path}": f'["{token}"]'})
    assert repo.places("security") == [f"skills/knots/{path}:1:3 warning security/credential"]


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "ghp_" + noise(35),
        "AKIAIOSFODNN7" + "EXAMPLE",
        "sk-ant-api03-your-key-here",
        f"data:image/png;base64,{noise(40)}AIza{noise(35)}+",
        f"{HEADER}\n...\n",
        f"`{HEADER}` starts a key.",
    ],
)
def test_a_sample_is_left_alone(repo, text):
    assert repo.write({ENTRY: skill(body=text)}).places("security") == []


def test_a_token_needs_no_space_before_it_in_chinese(repo):
    (finding,) = repo.write({ENTRY: skill(body=f"令牌是{TOKENS[0]}。")}).lint("security")
    assert finding.rule == "security/credential"


def test_a_script_beside_a_lone_skill_is_read(repo):
    repo.write({"SKILL.md": skill(), "tie.py": f'["{TOKENS[0]}"]'})
    assert repo.places("security") == ["tie.py:1:3 warning security/credential"]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\\n"])
def test_a_private_key_is_found_and_hidden(repo, line_break):
    material = noise(64)
    repo.write({ENTRY: skill(), "skills/knots/key.pem": line_break.join([HEADER, material, noise(63), ""])})
    shown = repo.run().stdout
    assert ("security/credential" in shown, material[:12] in shown) == (True, False)


def test_no_output_and_no_stored_file_holds_a_token(repo, tmp_path):
    token, cache = TOKENS[0], tmp_path / "cache"
    body = f"[a]({token}.md) TODO: use {token}\n\n# {token}\n\n#### {token}\n"
    repo.write({ENTRY: "\ufeff" + skill("knots", body, "", f"Ties rope. Use when: {token}")})
    repo.write({".claude-plugin/plugin.json": json.dumps({"name": "rope", "commands": f"./{token}"})})
    formats = ("text", "concise", "json", "sarif", "github", "gitlab", "junit", "html")
    commands = [("--show", "info", "--format", name) for name in formats]
    commands += [("--diff", "--unsafe-fixes"), ("list", "--format", "json"), ("budget",), ("baseline",)]
    environment = {"SKILL_LINT_CACHE_DIR": str(cache), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    written = [(done := repo.run(*command, env=environment)).stdout + done.stderr for command in commands]
    stored = [*cache.iterdir(), tmp_path / "summary.md", repo.root / "skill-lint-baseline.json"]
    written += [path.read_bytes().decode(errors="replace") for path in stored]
    assert "security/credential" in {finding["rule"] for finding in json.loads(written[2])["findings"]}
    assert [token[4:16].lower() in text.lower() for text in written] == [False] * len(written)


def test_a_fix_never_writes_a_mask(repo):
    repo.write({ENTRY: "\ufeff" + skill(description=f"Use when: {TOKENS[0]}")}).run("--fix", "--unsafe-fixes")
    assert TOKENS[0].encode() in repo.read(ENTRY)
    assert repo.read(ENTRY).startswith(b"---")


def test_a_patch_hides_the_lines_of_a_key_whose_first_line_it_does_not_show(repo):
    lines = [noise(64 + extra) for extra in range(6)]
    key = "\n".join([HEADER, *lines, HEADER.replace("BEGIN", "END")])
    done = repo.write({ENTRY: skill(body=f"{key}\n[a](A.md)\n"), "skills/knots/a.md": "a"}).run("--diff")
    assert "+[a](a.md)" in done.stdout
    assert "shown as stars" in done.stderr
    assert lines[-1][:12] not in done.stdout


def test_a_key_that_ends_a_stored_text_leaves_its_neighbours_whole():
    stored = json.loads(encode([f"{HEADER}\n{noise(64)}", 12, None, "warning"]))
    assert stored == [f"{HEADER}\n{'*' * 64}", 12, None, "warning"]


def test_a_long_name_is_no_token(repo):
    path = "skills/knots/helpdesk-admin-onboarding-guide-for-new-employees-and-contractors.md"
    repo.write({ENTRY: skill(), path: "[a](gone.md)\n"})
    assert path in {finding["path"] for finding in repo.report("--select", "links")["findings"]}


@pytest.mark.parametrize(("rest", "count"), [("\n<more lines of data>\n", 0), ("<br />", 1), ("</pre>", 1)])
def test_a_key_that_a_slot_cuts_short_is_a_sample(repo, rest, count):
    assert len(repo.write({ENTRY: skill(body=f"{HEADER}\n{noise(64)}{rest}")}).lint("security/credential")) == count
