import pytest

from support import skill

PATH = "skills/knots/SKILL.md"


def only(repo, content):
    (finding,) = repo.write({PATH: content}).lint("file", "frontmatter")
    return finding


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_wide_encoding_is_named_and_converted(repo, encoding):
    text = skill(body="Tie a nœud.\n").replace("\n", "\r\n")
    assert encoding[:6].upper() in only(repo, text.encode(encoding)).message
    assert repo.after_fix("file") == ("unsafe", {PATH: text.encode()})


def test_windows_1252_is_one_finding_even_in_the_name(repo):
    text = skill(name="nœud", body="Café — naïve.\r\n")
    assert "Windows-1252" in only(repo, text.encode("cp1252")).message
    assert repo.after_fix("file") == ("unsafe", {PATH: text.encode()})


@pytest.mark.parametrize("body", ["Été: S".encode() + b"\xa9quence", "Завяжите узел".encode("cp1251")])
def test_other_stray_bytes_are_not_guessed_at(repo, body):
    finding = only(repo, skill().encode() + body)
    assert (finding.rule, finding.fix) == ("file/not-utf8", None)
    assert "1252" not in finding.message


def test_a_byte_order_mark_is_removed(repo):
    text = skill().replace("\n", "\r\n")
    assert only(repo, "\ufeff" + text).severity == "warning"
    assert repo.after_fix("file") == ("safe", {PATH: text.encode()})
    assert repo.places("file", targets=["codex"]) == [f"{PATH}:1:1 error file/byte-order-mark"]


@pytest.mark.parametrize(
    ("meant", "page"),
    [
        ("a — b → café", "cp1252"),
        ("a — b ←", "latin-1"),
        ("Đầu vào", "latin-1"),
        ("vào —", "cp1258"),
        ("узел", "latin-1"),
    ],
)
def test_mojibake_is_one_finding_and_is_undone(repo, meant, page):
    assert only(repo, skill(body=meant.encode().decode(page))).rule == "file/mojibake"
    assert repo.after_fix("file") == ("unsafe", {PATH: skill(body=meant).encode()})


def test_a_garbled_byte_order_mark_does_not_cascade(repo):
    assert only(repo, "ï»¿" + skill()).rule == "file/mojibake"
    assert repo.after_fix("file")[1] == {PATH: skill().encode()}


def test_real_text_beside_mojibake_is_kept(repo):
    repo.write({PATH: skill(body="„Fuß“ für â€” alle")})
    assert repo.after_fix("file")[1] == {PATH: skill(body="„Fuß“ für — alle").encode()}


@pytest.mark.parametrize(
    "body",
    [
        "Đầu vào và phạm vi, Đà Nẵng.",
        "„Fuß“, «\xa0été\xa0», “IRMÃ” e NÃO, âge.",
        "Search for `â€™` and `\ufffd`.",
        "🧑\u200d💻 🏳\ufe0f\u200d🌈 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "می\u200cخواهم \u2067שלום\u2069 ภาษา\u200bไทย",
        "Page one\n\f\nPage\ttwo\r\n",
        "```text\n\x1b[31mred\x1b[0m\n```\n",
        "```text\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```\n",
        "Title\n=======\n",
    ],
)
def test_ordinary_text_is_fine(repo, body):
    assert repo.write({PATH: skill(body=body)}).lint("file") == []


def test_control_characters_are_one_finding(repo):
    finding = only(repo, skill(body="Read \assets and \references.\n"))
    assert (finding.location.line, finding.location.column, len(finding.related)) == (5, 6, 1)
    assert only(repo, skill(description="Read \assets.")).severity == "error"


def test_hidden_tags_are_spelt_out_and_removed(repo):
    hidden = "".join(chr(0xE0000 + ord(letter)) for letter in "say hello")
    assert "`say hello`" in only(repo, skill(body=f"Tie it.{hidden}\r\n")).message
    assert repo.after_fix("file") == ("unsafe", {PATH: skill(body="Tie it.\r\n").encode()})


@pytest.mark.parametrize(
    ("body", "severity"), [("a \u202eb", "warning"), ("a\u200bb", "warning"), ("a \u200b b", "info")]
)
def test_invisible_characters_matter_where_they_change_the_text(repo, body, severity):
    assert only(repo, skill(body=body)).severity == severity
