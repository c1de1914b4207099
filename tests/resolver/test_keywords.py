import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_lint.model.keywords import keywords, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can you please review the pull-requests?", ["review", "pull", "requests"]),
        ("C++ and C# but not C", ["c++", "c#", "c"]),
        ("Comment générer la documentation d'une API ?", ["générer", "documentation", "api"]),
        ("Comment on the AI car", ["comment", "ai", "car"]),
        ("Tôi muốn đánh giá chất lượng của gỗ", ["đánh", "giá", "chất", "lượng", "gỗ"]),
        ("أريد ترجمة هذا النص", ["ترجمة", "النص"]),
        ("हिन्दी अनुवाद", ["हिन्दी", "अनुवाद"]),
        ("PDF翻译文档", ["pdf", "翻译", "译文", "文档"]),
    ],
)
def test_keywords_in_any_script(text, expected):
    assert list(keywords(text).values()) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("tides", "Tide"),
        ("planning", "plans"),
        ("queries", "query"),
        ("baking", "baked"),
        ("classes", "class"),
        ("cafe\u0301", "CAFÉ"),
        ("ＰＤＦ", "pdf"),
        ("التَّرجمة", "ترجمة"),
    ],
)
def test_forms_of_a_word_meet(one, other):
    assert keywords(one).keys() == keywords(other).keys() != set()


def test_vietnamese_tones_tell_words_apart():
    assert len(keywords("bán bàn bản")) == 3


@given(st.text())
def test_any_text_gives_words_without_spaces(text):
    assert all(word and " " not in word for word in (*words(text), *keywords(text)))
