import pytest

from support import skill

PATH = "skills/knots/SKILL.md"


def only(repo, content):
    (finding,) = repo.write({PATH: content}).lint("file", "frontmatter")
    return finding


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_wide_encoding_is_named_and_converted(repo, encoding):
    text = skill(body="Tie a nœud.\n").replace("\n", "\r\n")
    assert encoding[:6].upper() in only(repo, f"\ufeff{text}".encode(encoding)).message
    assert repo.after_fix("file") == ("unsafe", {PATH: text.encode()})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (skill().encode("utf-16-le"), "zero bytes, as binary data and UTF-16"),
        (skill().encode("utf-16")[:-1], "it starts as UTF-16, which byte"),
    ],
)
def test_wide_text_without_a_mark_or_cut_short_is_not_converted(repo, content, cause):
    finding = only(repo, content)
    assert cause in finding.message
    assert finding.fix is None


def test_stray_bytes_are_one_finding_even_in_the_name(repo):
    assert only(repo, skill(name="nœud", body="Café — naïve.\r\n").encode("cp1252")).rule == "file/not-utf8"


@pytest.mark.parametrize(
    ("body", "column", "byte"),
    [
        ("Un café".encode("cp1252"), 7, "0xE9"),
        ("Zawiąż węzeł".encode("cp1250"), 5, "0xB9"),
        ("Đi đâu".encode("cp1258"), 1, "0xD0"),
        ("Завяжите узел".encode("cp1251"), 1, "0xC7"),
        ("打结".encode()[:-1] + " 绳".encode(), 2, "0xE7"),
    ],
)
def test_the_first_bad_byte_is_named_and_nothing_is_guessed(repo, body, column, byte):
    finding = only(repo, skill().encode() + body)
    assert (finding.rule, finding.location.line, finding.location.column) == ("file/not-utf8", 5, column)
    assert f"Byte {byte} " in finding.message
    assert finding.fix is None


def test_a_byte_order_mark_is_removed(repo):
    text = skill().replace("\n", "\r\n")
    assert only(repo, "\ufeff" + text).severity == "error"
    assert repo.after_fix("file") == ("safe", {PATH: text.encode()})
    assert repo.places("file", targets=["gemini"]) == [f"{PATH}:1:1 warning file/byte-order-mark"]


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


@pytest.mark.parametrize("real", ["„Fuß“ für", "„Fuß“", "ZVÝŠÍŠ č", "é `â€™`"])
def test_real_text_beside_mojibake_is_kept(repo, real):
    repo.write({PATH: skill(body=f"{real} â€” alle")})
    assert repo.after_fix("file")[1] == {PATH: skill(body=f"{real} — alle").encode()}


@pytest.mark.parametrize(
    "body",
    [
        "Đầu vào và phạm vi, Đà Nẵng.",
        "„Fuß“, «\xa0été\xa0», “IRMÃ” e NÃO, âge.",
        "ZVÝŠÍŠ",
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
