"""U1 to U6 on reports in the styles that agents write."""

import unicodedata

import pytest

from skill_lint.gates.form import Form, Slot
from skill_lint.gates.gate_set import GateSet
from skill_lint.gates.language import detect_language, language_code
from skill_lint.gates.notices import with_notice
from skill_lint.gates.types import Gate
from skill_lint.model.gates.material import Material

TEMPLATE = Form(
    [
        Slot("Executive Summary", "[two sentences]"),
        Slot("Analysis / Scorecard"),
        Slot("Extras (optional)", is_optional=True),
        Slot("⚠️ Disclosure / Limitations"),
        Slot("Recommendation / Conclusion"),
    ]
)
SOURCES = """## References

1. Harbour Board tide table, https://example.org/tides (Tier 1)
2. Estuary Institute (2021). Walking speed on wet sand. (Tier 2)
3. ISO 19901 (Tier 1)
"""


def judge(gate, report, language=None, form=None, **params):
    return GateSet([], form=form).judge(Gate(gate, params=params), Material(report, language))


def repair(gate, report, output=None, language="en", form=None, **params):
    material = Material(report, language, {"step": output})
    return GateSet([], form=form).repair(Gate(gate, params=params), material)


THREE_SOURCES = {
    "subheadings": "# R\n## Evidence\n### 1. Table\n- Tier: 1\n- On: ebb\n### Model\nTier: 3\n### Blog\nTier: 4\n",
    "paragraphs": "## References\nLee (2020). Tides. [Tier 1]\n\nNg (2021). Surges. [Tier 3]\n\nLi (2022). Mud. [T4]\n",
    "typed bullets": "## Sources\n• Tide table (Tier 1)\n• Surge model (Tier 3)\n• Blog (Tier 4)\n",
    "numbered labels": "## Evidence\n**Source 1:** Table (T1)\n**Source 2:** Model (T3)\n**Source 3:** Blog (T4)\n",
    "a tally": "## Sources\n- Table (T1)\n- Model (T3)\n- Blog (T4)\n- **Tier 2 (a):** 0 sources\n- Tier 4 = news\n",
    "a synthesis": "## Evidence\n- Table (T1)\n- Model (T3)\n- Blog (T4)\n### Evidence Synthesis\n- They agree\n",
    "bullets": "## Sources\n- Tide table (Tier 1)\n- Surge model [T3]\n- Local paper, tier_4\n",
    "emoji": "## 📚 7. References\n1. Table — **Tier:** 1\n1. Surge model — Tier III\n1. Blog — Tier 4\n",
    "tier column": "## Evidence\n| Claim | Source | Tier |\n|-|-|-|\n|a|Table|1|\n|b|Model|T3|\n|c|Blog|4|\n",
    "vietnamese table": "## Bằng chứng\n| Nguồn | Hạng |\n|-|-|\n| Bảng triều | 1 |\n| Mô hình | 3 |\n| Báo | 4 |\n",
    "vietnamese list": "## Tài liệu tham khảo\n- Bảng triều (Cấp 1)\n- Mô hình (Bậc 3)\n- Báo (Hạng 4)\n",
    "bold label": "Text.\n\n**Sources:**\n- Tide table (Tier 1)\n- Surge model (Tier 3)\n- Blog (Tier 4)\n",
    "plain label": "Text.\n\nSOURCES:\n- Tide table (Tier 1)\n- Surge model (Tier 3)\n- Blog (Tier 4)\n",
    "ruled label": "--- SOURCES ---\n- Tide table (Tier 1)\n- Surge model (Tier 3)\n- Blog (Tier 4)\n",
    "bracketed lines": "## References\n[1] Tide table. Tier 1\n[2] Surge model. Tier 3\n[3] Blog. Tier 4\n",
    "footnotes": "## Analysis\nText.[^a]\n\n[^a]: Tide table, Tier 1\n[^b]: Model, Tier 3\n[^c]: A blog, Tier 4\n",
    "tier headings": "## Sources\n### Tier 1\n- Tide table\n### Tier 3\n- Surge model\n- Port notes\n",
    "tier groups": "## Sources\n- **Tier 1:**\n  - Tide table\n- **Tier 3:**\n  - Surge model\n  - Port notes\n",
    "details": "## Sources\n- **Table**\n  - Tier: 1\n- **Model**\n  - Tier 3\n- **Blog**\n  - URL: x\n  - T4\n",
    "remarks and gaps": SOURCES + "\n### Coverage\n- Strong\n\n### Knowledge gaps\n- Fog\n",
    "readings that cite": "## Evidence Collected\n- Low water is at noon [1]\n- Sand is slow [2]\n\n" + SOURCES,
    "an evidence chain": SOURCES + "\n## Conclusion\n### Evidence chain\n- It is dry ← the tide table\n",
    "evidence for a finding": "## Analysis\n**Evidence:**\n- The sand was wet\n\n" + SOURCES,
    "a repeated address": SOURCES + "4. The same table, http://www.example.org/tides/\n",
    "a short citation": "## Evidence\n- Sand is slow. Source: Estuary et al., 2021\n\n" + SOURCES,
    "mixed": "## Sources & Limitations\n- Table (T1)\n- Model (T3)\n- Blog (T4)\n\n**Limitations:**\n- Fog\n",
    "inside a fence": f"Here it is:\n\n```markdown\n# Report\n\n{SOURCES}```\n",
    "CRLF": SOURCES.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("report", THREE_SOURCES.values(), ids=THREE_SOURCES)
def test_sources_and_tiers_are_found_and_their_loss_is_noticed(report):
    assert judge("U1", report).message.startswith("3 distinct sources")
    rubric = GateSet([])
    for gate in (Gate("U1"), Gate("U3")):
        damages = rubric.damages(gate, Material(report))
        assert {rubric.judge(gate, damage.material).status for damage in damages} == {"failed"}


@pytest.mark.parametrize(
    ("report", "evidence"),
    [
        ("## Sources\n- Tide table (Tier 1)\n- **Tide table** (Tier 1)\n- Blog (Tier 4)\n", "Only 2 distinct"),
        ("## Sources\n- Model (Tier 3)\n- Paper (Tier 4)\n- Blog (Tier 4)\n", "none of tier 1 or 2"),
        ("## Sources\n- None\n- DATA UNAVAILABLE\n- [Source] — Tier [1-4]\n", "No source is listed under"),
        ("## Power source\n- Mains (Tier 1)\n- Solar (Tier 1)\n- Wind (Tier 1)\n", "in any section"),
        ("## Nguồn gốc\n- Huế (Tier 1)\n- Vinh (Tier 1)\n- Lào (Tier 1)\n", "in any section"),
        (f"## Analysis\n```\n{SOURCES}```\n", "in any section"),
    ],
)
def test_too_few_sources(report, evidence):
    result = judge("U1", report)
    assert result.status == "failed"
    assert evidence in result.message


def test_source_parameters():
    assert judge("U1", SOURCES, min_sources=4).status == "failed"
    assert judge("U1", SOURCES, min_authoritative=3, authoritative_tiers=[1]).status == "failed"
    assert judge("U1", SOURCES.replace("References", "Reading"), source_sections=["Reading"]).status == "passed"


def test_u1_adds_only_recorded_sources():
    output = {
        "sources": [
            {"title": "Tide table", "tier": 1},
            {"title": "Model", "url": "https://example.org/m", "tier": "T3"},
        ],
        "citations": ["Port notes"],
        "failed_sources": [{"title": "Buoy", "tier": 1}],
    }
    report = "## Sources\r\n- Tide table (Tier 1)\r\n\r\n## End\r\n"
    assert repair("U1", report, output) == (
        "## Sources\r\n- Tide table (Tier 1)\r\n\r\n"
        "- Model, https://example.org/m (Tier 3)\r\n- Port notes\r\n\r\n## End\r\n"
    )
    assert repair("U1", report, {"verdict": "Safe"}) is None


def test_u3_names_the_source_and_labels_it_from_the_record():
    report = "## Sources\n- Tide table (Tier 1)\n- Surge model\n- Port notes (Tier 7)\n- Hearsay\n"
    result = judge("U3", report)
    assert (result.status, result.line) == ("failed", 3)
    assert result.message.startswith("3 of 4 sources have no tier from 1 to 4: `Surge model`")
    output = [{"source": "Surge model", "tier": 3}, {"source": "Port notes", "tier": "tier_4"}]
    assert repair("U3", report, output) == report.replace("model", "model (Tier 3)").replace("7", "4")
    table = "## Sources\n| Source | Tier |\n|-|-|\n| Surge model | |\n"
    assert repair("U3", table, output) == table.replace("| |", "| Tier 3 |")
    assert repair("U3", report, [{"source": "Other", "tier": 1}]) is None
    assert judge("U3", "## Analysis\nText.\n").status == "unchecked"


@pytest.mark.parametrize(
    ("report", "status", "line"),
    [
        ("## ⚠️ Disclosure\nPredicted.\n## Verdict\nGo.\n", "passed", 1),
        ("## Summary\n**Verdict:** go\n### Conclusion\nGo\n## Limitations\nSome.\n## Conclusion\nGo.\n", "passed", 5),
        ("## Summary and verdict\nGo.\n## Caveats\nSome.\n## Recommendations\nGo.\n", "passed", 3),
        ("## Analysis\n### Recommendation\nA.\n## Limitations\nSome.\n## Conclusion\nGo.\n", "passed", 4),
        ("## Plan\nWalk.\n\n> **Disclaimer:** predicted.\n\n## Conclusion\nGo.\n## Limitations\nMore.\n", "passed", 4),
        ("## Conclusion\n### Disclosure\nPredicted.\n### Verdict\nGo.\n", "passed", 2),
        ("## 7. Kết luận\nĐi.\n## 12. Công bố / Giới hạn\nDự báo.\n", "failed", 3),
        (unicodedata.normalize("NFD", "## Giới hạn\nDự báo.\n## Kết luận\nĐi.\n"), "passed", 1),
        ("## Disclosure\n> [mandatory notice]\n\n---\n## Verdict\nGo.\n", "failed", 1),
        ("## Analysis\nA.\n## Verdict\nGo.\n## Gate Checklist\nLimitations: none\n", "failed", 3),
        ("---\n⚠️ LIMITATION NOTICE\nReduced data.\n---\n\n## Verdict\nGo.\n", "failed", 6),
        ("## Disclosure\nPredicted.\n## Notes\nA.\n", "unchecked", 1),
    ],
)
def test_u2(report, status, line):
    result = judge("U2", report)
    assert (result.status, result.line) == (status, line), result.message


def test_u2_moves_the_disclosure_or_inserts_a_declared_one():
    late = "# R\n\n## Verdict\n\nGo.\n\n## Limitations\n\nPredicted.\n"
    assert repair("U2", late) == "# R\n\n## Limitations\n\nPredicted.\n\n## Verdict\n\nGo.\n\n"
    bare = "## Kết luận\n\nĐi.\n"
    declared = {"en": "Predicted.", "vi": "Dự báo."}
    assert repair("U2", bare, language="vi", disclosure=declared) == f"## Công bố / Giới hạn\n\nDự báo.\n\n{bare}"
    assert "\n\nFrom the step.\n\n" in repair("U2", bare, {"disclosure": "From the step."})
    assert "\n\nNot advice.\n\n" in repair("U2", bare, form=Form([Slot("Disclaimer", "Not advice.")]))
    assert repair("U2", bare, form=Form([Slot("Disclaimer", "Valid as of [date].")])) is None


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("When can I cross?", "en"),
        ("What is the tide at Đà Nẵng and Hội An?", "en"),
        ("Khi nào tôi có thể qua?", "vi"),
        ("Đánh giá combo frame data cho Ryu", "vi"),
        ("toi muon biet khi nao qua duoc", "vi"),
        (unicodedata.normalize("NFD", "Thủy triều thứ Sáu"), "vi"),
        ("La marée est basse dans la baie à midi", None),
        ("潮が引くのは正午です", None),
        ("Harrow 12:30", None),
    ],
)
def test_language_detection(text, language):
    assert detect_language(text) == language


def test_language_names():
    assert [language_code(name) for name in ("Vietnamese", "Tiếng Việt", "vi-VN", "EN_gb")] == ["vi", "vi", "vi", "en"]


def test_u4():
    english, vietnamese = "The causeway is dry at noon.\n\n", "Con đường khô ráo vào buổi trưa.\n\n"
    quoting = f'{vietnamese}```\nthis is the code of it\n```\n\n"It is all dry in the bay", theo báo.\n\n{SOURCES}'
    assert judge("U4", quoting, "vi").status == "passed"
    assert judge("U4", vietnamese + english, "vi")[::2] == ("failed", 3)
    assert judge("U4", vietnamese + english, "vi", min_share=0.5).status == "passed"
    assert judge("U4", "La marée est basse dans la baie.\n", "en").status == "failed"
    assert judge("U4", "La marée est basse dans la baie.\n", "fr").status == "unchecked"
    assert judge("U4", english, "fr").status == "failed"
    assert judge("U4", english).status == "unchecked"
    assert judge("U4", "| 1 | 2 |\n", "en").status == "unchecked"


def sections(*titles):
    return "".join(f"## {title}\n\nText {number}.\n\n" for number, title in enumerate(titles))


@pytest.mark.parametrize(
    "titles",
    [
        ("1. EXECUTIVE SUMMARY", "2. Analysis and Scorecard", "Notes", "3. Limitations", "✅ Conclusion"),
        ("Tóm tắt tổng quan", "Phân tích / Bảng điểm", "Công bố / Giới hạn phân tích", "Kết luận"),
        ("Tổng hợp (Executive Summary)", "Analysis — Phân tích", "Disclosure", "Recommendation"),
    ],
)
def test_u5_knows_a_heading_in_other_words(titles):
    assert judge("U5", "# Report\n\n" + sections(*titles), form=TEMPLATE).status == "passed"


@pytest.mark.parametrize(
    "body", ["", "[two sentences]", "TODO", "...", "<!-- a -->", "It is {{verdict}}.", "|a|b|\n|-|-|"]
)
def test_u5_finds_a_section_that_is_not_filled_in(body):
    report = sections("Summary", "Analysis", "Disclosure", "Conclusion").replace("Text 1.", body)
    assert judge("U5", report, form=TEMPLATE) == ("failed", "Not filled in: `Analysis`.", 5, "check")


def test_u5_missing_and_undecidable_sections():
    missing = judge("U5", sections("Tóm tắt", "Công bố / Giới hạn phân tích", "Kết luận"), form=TEMPLATE)
    assert missing == ("failed", "Missing: `Analysis / Scorecard`.", 5, "check")
    form = Form([Slot("Summary"), Slot("Rigging")])
    assert judge("U5", sections("Tóm tắt", "Dây buồm"), form=form).status == "unchecked"
    assert judge("U5", sections("Tóm tắt"), form=form).status == "failed"
    assert (
        judge("U5", sections("Tóm tắt", "Dây buồm"), form=Form(form.template, [("Rigging", "Dây buồm")]))[0] == "passed"
    )
    assert judge("U5", sections("Summary"), form=form, optional_sections=["Rigging"]).status == "passed"
    assert judge("U5", sections("B", "A"), sections=["A", "B"], ordered=False).status == "passed"
    assert judge("U5", sections("Summary")).status == "unchecked"


def test_u5_reorders_and_fills_only_from_the_record():
    report = "# R\n\n## Conclusion\n\nGo.\n\n## Notes\n\nMine.\n\n## Analysis\n\nTODO\n\n## Disclosure\n\nSome.\n"
    assert repair("U5", report, {"executive_summary": "Short.", "analysis": ["Dry", "Calm"]}, form=TEMPLATE) == (
        "# R\n\n## Executive Summary\n\nShort.\n\n## Analysis\n\n- Dry\n- Calm\n\n## Disclosure\n\nSome.\n\n"
        "## Conclusion\n\nGo.\n\n## Notes\n\nMine.\n"
    )
    assert repair("U5", sections("Analysis", "Conclusion"), {"verdict": "Go"}, form=TEMPLATE) is None


def test_a_report_is_assembled_in_the_order_of_the_template():
    recorded = {"Conclusion": "Go.", "Notes": "Mine.", "executive summary": "Short."}
    assert Form(TEMPLATE.template, title="R").assemble(recorded, "en") == (
        "# R\n\n## Executive Summary\n\nShort.\n\n## Recommendation / Conclusion\n\nGo.\n\n## Notes\n\nMine.\n"
    )
    assert TEMPLATE.assemble({"Executive Summary": "Ngắn."}, "vi") == "## Tóm tắt tổng quan\n\nNgắn.\n"


@pytest.mark.parametrize(
    "text",
    [
        "The sand slows a walker by a fifth [2].",
        "The sand slows a walker by a fifth [1, 2].",
        "The sand slows a walker by a fifth (Source 2).",
        "The sand slows a walker by a fifth (Estuary Institute, 2021).",
        "The Harbour Board tide table puts low water at noon.",
        "Low water is at noon on [Friday](https://example.org/tides).",
        "Loads are worked out as in ISO 19901.",
        "Fog is likely to form later [analyst judgment].",
        "Fog is likely to form later (my own estimate).",
        "Sương mù có thể xuất hiện vào buổi chiều [nhận định của chuyên gia].",
        "The table gives these times [1]:\n\n- Low water is at noon on Friday\n- High water is at six that day",
        "| Case | Result |\n|-|-|\n| Best | The path stays dry all day |\n\nSource: Harbour Board tide table",
        "**Verdict:** Safe to cross on Friday",
        "Is the path dry at noon?",
        "```\nthe path is dry at noon\n```",
        "### Next steps\n\n- Read the notice board at the slipway",
    ],
)
def test_u6_accepts(text):
    result = judge("U6", f"## Analysis\n\n{text}\n\n{SOURCES}")
    assert result.status == "passed", result.message


@pytest.mark.parametrize(
    "text",
    [
        "The sand slows a walker by a fifth.",
        "The sand slows a walker by a fifth [9].",
        "The sand slows a walker by a fifth (Dune Society, 2019).",
        "The sand slows a walker by a fifth (Tier 1).",
        "- See https://example.org/other for the slow sand",
        "> Cát ướt làm người đi bộ chậm lại.",
    ],
)
def test_u6_marks_an_unsupported_claim(text):
    report = f"## Kết luận\n\n{text}\n\n{SOURCES}"
    assert judge("U6", report)[::2] == ("failed", 3)
    assert repair("U6", report) == report.replace(text, f"{text} [analyst judgment]")


def test_u6_parameters_and_tables():
    report = f"## Analysis\n\nLow water is at noon. [1] The fog will lift by 3 pm.\n\n{SOURCES}"
    assert judge("U6", report).status == "passed"
    assert "pm. [ours]" in repair("U6", report, claim_unit="sentence", markers=["[ours]"])
    assert judge("U6", report, claim_unit="sentence", claim_pattern="water").status == "passed"
    assert judge("U6", report, claim_unit="sentence", min_words=9).status == "passed"
    assert judge("U6", SOURCES).status == "unchecked"
    table = "## Findings\n\n| Case | Result |\n|-|-|\n| Best | The path stays dry |\n"
    assert repair("U6", table) == table.replace("dry |", "dry [analyst judgment] |")


@pytest.mark.parametrize("language", ["en", "vi"])
def test_the_banner_names_the_level_and_is_no_disclosure(language):
    report = "## Verdict\n\nGo.\n"
    noticed = with_notice(report, 2, language, ["U1"])
    assert noticed.endswith(f"U1.\n\n{report}")
    assert "LIMITATION NOTICE" in noticed.splitlines()[0]
    assert "Level 2" in noticed.splitlines()[0]
    assert judge("U2", noticed).status == "failed"
    assert with_notice(report, 0, language) == report
    assert "Go." not in with_notice(report, 4, language)


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        *((ending, "passed") for ending in (".²", ".<sup>2</sup>", "【2】.", " [Sources 1 and 2].", " [2, p. 14].")),
        *((ending, "failed") for ending in (".⁷", " over a km².")),
    ],
)
def test_other_marks_of_citation(ending, status):
    report = f"## Analysis\n\nThe causeway floods two hours before high water{ending}\n\n{SOURCES}"
    assert judge("U6", report).status == status


@pytest.mark.parametrize(("header", "status"), [("Source", "passed"), ("Score", "failed")])
def test_a_number_in_a_column_of_sources_is_a_citation(header, status):
    table = f"| Claim | {header} |\n|-|-|\n| The causeway floods two hours before high water | 2 |"
    assert judge("U6", f"## Analysis\n\n{table}\n\n{SOURCES}").status == status


@pytest.mark.parametrize(
    "report",
    [
        "# Crossing\n\n> ## Disclosure\n> Tides vary.\n\n## Verdict: Safe\n\nGo.\n",
        "# Crossing\n\n**Date:** today\n\n**Disclosure**\nTides vary.\n\n**Conclusion**\n**Verdict:** Safe\n",
    ],
)
def test_sections_in_a_quotation_or_in_bold(report):
    form = Form([Slot("Disclosure"), Slot("Recommendation / Conclusion")])
    assert [judge(gate, report, form=form).status for gate in ("U2", "U5", "U6")] == ["passed"] * 3
