"""Measure the token estimate against a real tokenizer: `python benchmarks/tokens.py FOLDER [--fit]`.

FOLDER holds repositories of skills.
It needs `pip install mistral-common django`. The first holds the Tekken tokenizer. The second's message catalogues
supply the scripts of which those have little or nothing. The weights are fitted on half of the texts, chosen by
a hash of the name of their skill or file, and the error is measured on the other half.
"""

import argparse
import gettext
import re
import statistics
import zlib
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy
from mistral_common.tokens.tokenizers.tekken import Tekkenizer

from skill_lint.model.tokens import estimate_tokens, token_features

CATALOGUES = {"ar": "Arabic", "vi": "Vietnamese", "ru": "Russian", "hi": "Hindi"}
MARKS = {
    "Japanese": "[\u3040-\u30ff]",
    "Korean": "[\uac00-\ud7af]",
    "Chinese": "[\u4e00-\u9fff]",
    "Vietnamese": "[\u1ea0-\u1ef9]",
    "French": r"\b(?:les|des|une|pour|avec|dans|quand|et|du)\b",
    "Spanish, Portuguese": r"\b(?:que|para|los|una|uma|com o)\b",
}
ARABIC_LINE = re.compile("(?m)^.*[\u0620-\u064a]{3}.*$")
DESCRIPTION = re.compile(r"(?m)^description: (.{40,})$")
CHUNK = 1500


class Sample(NamedTuple):
    group: str
    source: str
    text: str

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.source.encode()) % 2 == 1


def language_of(text: str) -> str:
    return next((name for name, mark in MARKS.items() if len(re.findall(mark, text)) * 250 > len(text)), "English")


def skill_samples(folder: Path) -> Iterator[Sample]:
    for path in sorted(folder.rglob("*.md")):
        text = path.read_text("utf-8", "replace") if path.is_file() else ""
        if len(text) < 400:
            continue
        # Copies of a skill under another prefix end in the same word, and so fall in the same half.
        source = (path.parent.name if path.name == "SKILL.md" else path.stem).rpartition("-")[2]
        yield Sample(f"{language_of(text)} files", source, text)
        if path.name == "SKILL.md" and (found := DESCRIPTION.search(text)):
            yield Sample(f"{language_of(found[1])} descriptions", source, found[1])
        for line in ARABIC_LINE.findall(text):
            yield Sample("Lines with Arabic", source, line)


def catalogue_samples() -> Iterator[Sample]:
    for code, language in CATALOGUES.items():
        for index, path in enumerate(sorted(Path(str(files("django"))).rglob(f"locale/{code}/LC_MESSAGES/*.mo"))):
            with path.open("rb") as file:
                text = "\n".join(text for key, text in gettext.GNUTranslations(file)._catalog.items() if key)
            for start in range(0, len(text) - CHUNK, CHUNK):
                yield Sample(f"{language} messages", f"{index}:{start}", text[start : start + CHUNK])


def fit(samples: list[Sample], count: Callable[[str], int]) -> dict[bytes, float]:
    """Least squares on the relative error. A small group counts for more than its size alone would give it."""
    sizes = {group: sum(sample.group == group for sample in samples) for group in {s.group for s in samples}}
    scales = numpy.array([sizes[sample.group] ** -0.25 for sample in samples])
    rows = numpy.array([numpy.array([*token_features(s.text.encode()).values()]) / count(s.text) for s in samples])
    weights = numpy.linalg.lstsq(rows * scales[:, None], scales, rcond=None)[0]
    return {feature: round(float(weight), 3) for feature, weight in zip(token_features(b""), weights, strict=True)}


def report(samples: list[Sample], count: Callable[[str], int]) -> None:
    print("| Text | Samples | Median error | 90th percentile | Error of the sum |\n| --- | ---: | ---: | ---: | ---: |")
    for group in sorted({sample.group for sample in samples}):
        pairs = [(estimate_tokens(s.text), count(s.text)) for s in samples if s.group == group]
        errors = [abs(guess / true - 1) for guess, true in pairs]
        bias = sum(guess for guess, _ in pairs) / sum(true for _, true in pairs) - 1
        median, high = statistics.median(errors), numpy.quantile(errors, 0.9)
        print(f"| {group} | {len(pairs):,} | {median:.1%} | {high:.1%} | {bias:+.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true", help="print new weights for model/tokens.py")
    options = parser.parse_args()
    tokenizer = Tekkenizer.from_file(str(files("mistral_common") / "data/tekken_240911.json"))
    distinct = {sample.text: sample for sample in (*skill_samples(options.folder), *catalogue_samples())}.values()

    def count(text: str) -> int:
        return len(tokenizer.encode(text, bos=False, eos=False))

    if options.fit:
        print(fit([sample for sample in distinct if not sample.is_held_out], count))
    else:
        report([sample for sample in distinct if sample.is_held_out], count)


if __name__ == "__main__":
    main()
