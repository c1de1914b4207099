"""Fuzz one part of the parsing code. Needs atheris, and takes libFuzzer's options after the target.

    python benchmarks/fuzz.py TARGET -max_total_time=90
    python benchmarks/fuzz.py TARGET FILE        # run one saved input again

The targets are in fuzz_targets.py. An input that fails is saved in build/fuzz/, beside the inputs that later runs
go on from. Keep it as a test in tests/engine/test_odd_input.py.
"""

import sys
from pathlib import Path

import atheris
from fuzz_seeds import SEEDS, WORDS
from fuzz_targets import TARGETS

OUTPUT = Path(__file__).parents[1] / "build/fuzz"


def prepared_options(name: str) -> list[str]:
    """Write the seeds and the dictionary, and give the options that name them."""
    inputs, dictionary = OUTPUT / name, OUTPUT / f"{name}.dict"
    inputs.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[name]):
        (inputs / f"seed-{number}").write_bytes(seed.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS[name])
    dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
    return [f"-dict={dictionary}", f"-artifact_prefix={inputs}-", "-max_len=400", str(inputs)]


def main(name: str = "", *options: str) -> None:
    if name not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}.")
    with atheris.instrument_imports(include=TARGETS[name].instrumented):
        check = TARGETS[name].load()
    is_replay = not all(option.startswith("-") for option in options)
    atheris.Setup([sys.argv[0], *(() if is_replay else prepared_options(name)), *options], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
