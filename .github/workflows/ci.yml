name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest -n auto

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install --editable ".[dev,semantic]"
      - name: Run ruff, mypy, lint-imports and the schema checks
        run: python -m pre_commit run --all-files --show-diff-on-failure
      - name: Test matching by meaning, with the real model
        run: python -m pytest tests/resolver
        env:
          SKILL_LINT_TEST_ALL: "1"

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Make a clean and a broken repository
        run: |
          for repository in clean broken; do
            mkdir -p "$RUNNER_TEMP/$repository/knots"
            printf '%s\n' --- 'name: knots' 'description: Picks a knot. Use when tying rope.' --- '# Knots' \
              > "$RUNNER_TEMP/$repository/knots/SKILL.md"
          done
          printf '\nSee [the hitches](hitches.md).\n' >> "$RUNNER_TEMP/broken/knots/SKILL.md"
      - uses: ./
        with:
          working-directory: ${{ runner.temp }}/clean
      - id: broken
        uses: ./
        continue-on-error: true
        with:
          working-directory: ${{ runner.temp }}/broken
      - name: Check that the broken one failed
        env:
          RESULT: ${{ steps.broken.outcome }} ${{ steps.broken.outputs.errors }}
        run: test "$RESULT" = "failure 1"
