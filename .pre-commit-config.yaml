# These hooks use the development environment: pip install --editable ".[dev]"
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: mypy-action
        name: mypy action
        entry: mypy action
        language: system
        types: [python]
        pass_filenames: false
      - id: lint-imports
        name: import layers
        entry: lint-imports
        language: system
        types: [python]
        pass_filenames: false
      - id: hook-manifest
        name: hook manifest
        entry: pre-commit validate-manifest
        language: system
        files: ^\.pre-commit-hooks\.yaml$
      - id: action-schema
        name: action schema
        entry: check-jsonschema --builtin-schema vendor.github-actions
        language: system
        files: ^action\.yml$
      - id: workflow-schema
        name: workflow schema
        entry: check-jsonschema --builtin-schema vendor.github-workflows
        language: system
        files: ^\.github/workflows/
