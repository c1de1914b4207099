import shutil

import pytest

from support import FIXTURES, skill

TABLE = "| a | b |\n| - | - |\n| 1 | 2 |\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("```sh\ntie\n\n## Next\n", ["1 warning unclosed-fence"]),
        ("```sh\ntie\n\nThen:\n\n```sh\npull\n```\n\n```sh\nrest\n```\n", ["1 warning unclosed-fence"]),
        ("```sh\ntie\n\nThen:\n\n```\npull\n```\n\nAnd:\n\n```\nrest\n```\n", ["1 warning unclosed-fence"]),
        ("- a\n\n  ```sh\n  tie\n- b\n", ["3 warning unclosed-fence"]),
        ("- a\n  ```sh\ntie\n```\n\nDone.\n", ["2 warning unclosed-fence"]),
        ("~~~sh\ntie\n```\n", ["1 warning unclosed-fence"]),
        ("```md\n```sh\ntie\n```\n```\n\nText\n\n```sh\npull\n```\n", ["1 warning nested-fence"]),
        ("```md\n```sh\na\n```\n\n```sh\nb\n```\n\n```\n\nText\n", ["1 warning nested-fence"]),
        ("```md\nRun:\n```\ntie\n```\n\nMore\n```\n", ["1 warning nested-fence"]),
        ("```\nOld:\n```[language]\ntie\n```\nWhy\n```\n\nText\n", ["1 warning nested-fence"]),
        (
            "```md\nSay:\n```\na\n```\n\nOr:\n```\nc\n```\n\nAnd:\n```md\nb\n```\n\nMore\n```\n",
            ["1 warning nested-fence"],
        ),
        ("```md\n```sh\na\n```\nx\n```\n\n```md\n```sh\nb\n```\ny\n```\n\nText\n", ["1 warning nested-fence"]),
        ("<Good>\n```js\na\n\nb\n```\n</Good>\n", ["2 info unclosed-fence"]),
        ("````md\n```sh\ntie\n```\n````\n", []),
        ("~~~md\n```sh\ntie\n```\n~~~\n", []),
        ("```py\nx = '''\n    ```sh\n    tie\n    ```\n'''\n```\n", []),
        ("```md\n# Title\n```\n\nOutput:\n\n```\nok\n```\n", ["7 info fence-language"]),
        (TABLE + "\n| 3 | 4 |\n\n| 5 | 6 |\n", ["5 warning split-table"]),
        (TABLE + "\n" + TABLE, []),
        ("| 1 | 2 |\n| 3 | 4 |\n", ["1 warning headerless-table"]),
        ("| a | b |\n| - | - | - |\n| 1 | 2 |\n", ["1 warning headerless-table"]),
        ("| a | b |\n\n| - | - |\n| 1 | 2 |\n", ["1 warning headerless-table"]),
        ("```text\n| 1 | 2 |\n| 3 | 4 |\n```\n\n    | 1 | 2 |\n    | 3 | 4 |\n", []),
        ("|x| is the size\n|y| is the length\n", []),
        ("Pull it tight.\n---\n", ["2 warning accidental-heading"]),
        ("**Note:** pull it tight\n---\n", ["2 warning accidental-heading"]),
        ("# Knots\n\n## Bends\n\nPull the rope tight:\n---\n", ["6 warning accidental-heading"]),
        ("Hitches\n---\n", []),
        ("Pull it tight.\n--------------\n", []),
        ("Text\n\n---\nLIMITED DATA.\nTake care.\n---\n", []),
        ("Pull it tight.\n---\n\n[up](#pull-it-tight)\n", []),
    ],
)
def test_each_defect_is_reported_once_at_its_cause(page, body, expected, newline):
    assert page.found(body.replace("\n", newline), "markdown") == expected


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("fence-language", "```\ntie\n```\n", "```text\ntie\n```\n"),
        ("fence-language", "> 1. a\n>    ~~~\n>    tie\n>    ~~~\n", "> 1. a\n>    ~~~text\n>    tie\n>    ~~~\n"),
        ("split-table", TABLE + "\n \n| 3 | 4 |\n\n| 5 | 6 |", TABLE + "| 3 | 4 |\n| 5 | 6 |"),
        ("split-table", TABLE + "\n| 3 | 4 |\nText\n", TABLE + "| 3 | 4 |\n\nText\n"),
        ("split-table", "> | a | b |\n> | - | - |\n>\n> | 1 | 2 |\n", "> | a | b |\n> | - | - |\n> | 1 | 2 |\n"),
        ("accidental-heading", "Pull.\n---\n", "Pull.\n\n---\n"),
        ("headerless-table", "| a | b |\n\n|-|-|\n\n| 1 | 2 |\n", "| a | b |\n|-|-|\n| 1 | 2 |\n"),
        ("headerless-table", "| a | b |\n|-|\n| 1 | 2 |\n", "| a | b |\n| --- | --- |\n| 1 | 2 |\n"),
        ("accidental-heading", "> - Pull.\n>   ---\n", "> - Pull.\n>\n>   ---\n"),
    ],
)
def test_fixes(page, rule, before, after):
    page.assert_fix(f"markdown/{rule}", before, after, "safe")


@pytest.mark.parametrize(
    ("rule", "body"),
    [
        ("split-table", TABLE + "\n| 3 | 4 | 5 |\n"),
        ("split-table", TABLE + "\n> | 3 | 4 |\n"),
        ("headerless-table", "| a | b | c |\n|-|-|\n| 1 | 2 |\n"),
        ("nested-fence", "```md\n```sh\nls\n```\nText\n```\n\nMore\n```\n\nEnd\n"),
        ("fence-language", "tie\n```\n\nText\n\n```\n"),
    ],
)
def test_no_fix_where_it_could_do_harm(page, rule, body):
    assert page.fixes(body, f"markdown/{rule}") == [None]


def test_strict_asks_for_a_language_in_the_entry_file_only(page):
    body = "```\ntie\n```\n"
    assert page.found(body, "markdown", profile="strict") == ["1 warning fence-language"]
    assert page.found(body, "markdown", path="skills/knots/a.md", profile="strict") == ["1 info fence-language"]
    assert page.found(body, "markdown", path="skills/knots/README.md", profile="strict") == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_closer_without_an_opener_is_named_as_such_and_its_sample_is_not_checked(repo, newline):
    body = "See [bends](bends.md).\n\n- [Sample](wiki/sample.md)\n```\n\nPull it tight.\n"
    repo.write({"skills/knots/SKILL.md": skill(body=body).replace("\n", newline)})
    link, fence = repo.lint("links", "markdown")
    assert "bends.md" in link.message
    assert "looks like a closer, but no block is open" in fence.message


@pytest.mark.parametrize(
    ("body", "safety"),
    [
        ("OUTERmarkdown\n# Plan\n\n```sh\nls\n```\n\nDone\nOUTER\n\nThen:\n\n```\nls\n```\n", "safe"),
        ("OUTERmd\nLog:\n```\nfailed\n```\n\nFix:\n```diff\n+ a\n```\nOUTER\n", "safe"),
        ("OUTERmarkdown\nSay:\n\n```\nDone\n```\nOUTER\n\nThen rest.\n", "safe"),
        ("1. Say:\n\n   OUTERmd\n   ```sh\n   ls\n   ```\n   OUTER\n", "safe"),
        ("OUTER\nYou check knots. Run:\n```\ntie\n```\n\nThen report.\nOUTER\n\nSend it.\n", "unsafe"),
    ],
)
def test_the_outer_fence_is_lengthened(page, body, safety):
    page.assert_fix("markdown/nested-fence", body.replace("OUTER", "```"), body.replace("OUTER", "````"), safety)


def test_a_stray_closer_is_not_called_nested(page):
    body = "ls\n```\n\nThen:\n\n```sh\ntie\n```\n\nmore\n```\n\nEnd.\n"
    assert page.found(body, "markdown", show="warning")[0] == "2 warning unclosed-fence"


@pytest.mark.parametrize("body", ["Tie it.\n```\n", "Tie it:\n```sh\ntie\n"])
def test_a_fence_at_the_end_that_swallows_no_prose_is_info(page, body):
    assert page.found(body, "markdown/unclosed-fence") == ["2 info unclosed-fence"]


def test_rows_that_a_note_cuts_off_are_named_as_such(repo):
    repo.write({"skills/knots/SKILL.md": skill(body=TABLE + "\n> Note\n\n| 3 | 4 |\n| 5 | 6 |\n")})
    assert "cuts these rows off their table" in repo.lint("markdown")[0].message


def test_closers_lose_their_language(page):
    body = "```sh\ntie\n```END\n\nThen:\n\n```sh\npull\n```END\n\nDone.\n"
    page.assert_fix("markdown/unclosed-fence", body.replace("END", "text"), body.replace("END", ""), "unsafe")


def test_a_block_that_lacks_its_closer_has_no_fix(page):
    assert page.fixes("```sh\ntie\n\nThen:\n\n```sh\npull\n```\n", "markdown/unclosed-fence") == [None]


@pytest.mark.parametrize(("fence", "severity"), [("```", "info"), ("```bash", "warning")])
def test_a_fence_on_the_last_line(page, fence, severity):
    assert page.found(f"Done.\n\n{fence}\n", "markdown/unclosed-fence") == [f"3 {severity} unclosed-fence"]


def test_a_bare_fence_at_the_end_of_a_harness_is_a_warning(repo):
    shutil.copytree(FIXTURES / "harness", repo.root, dirs_exist_ok=True)
    repo.write({"skills/main.md": repo.read("skills/main.md").decode() + "\n```\n"})
    assert [finding.severity for finding in repo.lint("markdown/unclosed-fence")] == ["warning"]
