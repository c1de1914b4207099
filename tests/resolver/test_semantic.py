import json
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

from skill_lint.errors import SkillLintError
from skill_lint.resolver.semantic import OnnxEmbedder
from support import skill

MUST_RUN = bool(os.environ.get("SKILL_LINT_TEST_ALL"))
MODEL = "Xenova/all-MiniLM-L6-v2"
SKILLS = {
    "skills/bread/SKILL.md": skill("bread", description="Bakes sourdough loaves."),
    "skills/engines/SKILL.md": skill("engines", description="Repairs automobile motors."),
}


@pytest.fixture(scope="module")
def model_files():
    try:
        for library in ("numpy", "onnxruntime", "tokenizers", "huggingface_hub"):
            if not find_spec(library):
                raise ImportError(library)
        from huggingface_hub import hf_hub_download

        return [Path(hf_hub_download(MODEL, file)) for file in ("tokenizer.json", "onnx/model.onnx")]
    except Exception as error:
        if MUST_RUN:
            raise
        pytest.skip(f"needs the `semantic` extra and {MODEL}: {error}")


def test_meaning_ranks_what_keywords_cannot(repo, model_files):
    done = repo.write(SKILLS).run("resolve", "my car broke down", "--semantic", "--format", "json")
    report = json.loads(done.stdout)
    first, second = report["ranking"]
    assert (report["model"], first["name"], first["keyword"]) == (MODEL, "engines", 0)
    assert first["semantic"] > second["semantic"] + 0.2
    assert first["score"] == pytest.approx(0.3 * first["semantic"], abs=1e-3)
    assert "downloading" not in done.stderr


def test_a_folder_serves_and_vectors_are_kept(repo, model_files, tmp_path, monkeypatch):
    monkeypatch.setenv("SKILL_LINT_CACHE_DIR", str(tmp_path / "cache"))
    (folder := tmp_path / "model").mkdir()
    for file in model_files:
        shutil.copy(file, folder / file.name)
    texts, told = [f"Bakes {count} loaves." for count in range(100)], []

    def similarities():
        return OnnxEmbedder(str(folder), repo.root, told.append).similarities(texts[0], texts)

    first = similarities()
    assert first[0] == pytest.approx(1) != first[1]
    assert (similarities(), told) == (first, ["embedding 100 descriptions; later runs reuse them."])
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:500])
    assert (similarities(), len(told)) == (first, 2)


def test_a_model_that_does_not_work_is_a_message(repo, model_files, tmp_path):
    with pytest.raises(SkillLintError, match=r"needs tokenizer\.json"):
        OnnxEmbedder(str(tmp_path), repo.root, print)
    with pytest.raises(SkillLintError, match="neither a folder nor"):
        OnnxEmbedder("./no/such/folder", repo.root, print)
    repo.write({**SKILLS, "model/tokenizer.json": "{}", "model/model.onnx": "junk"})
    done = repo.run("resolve", "bread", "--model", "model")
    assert done.returncode == 2
    assert "does not work as a sentence-embedding model" in done.stderr


def test_a_download_is_announced_and_its_failure_explained(repo, model_files, tmp_path):
    offline = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    done = repo.write(SKILLS).run("resolve", "bread", "--semantic", env=offline)
    assert done.returncode == 2
    assert f"downloading tokenizer.json of {MODEL}" in done.stderr
    assert "--model FOLDER" in done.stderr


def test_without_the_extra_only_the_flag_fails_and_says_what_to_install(repo, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError")
    hidden = {"PYTHONPATH": str(tmp_path), "SKILL_LINT_SEMANTIC": "1"}
    assert repo.write(SKILLS).run("resolve", "bread", env=hidden).returncode == 0
    done = repo.run("resolve", "bread", "--semantic", env=hidden)
    assert done.returncode == 2
    assert "[semantic]" in done.stderr
