# Each hook is one process over the whole repository, so a commit that only deletes a file is checked too.
# Without `verbose`, pre-commit hides the warnings of a hook that passes.
- id: skill-lint
  name: skill-lint
  description: Lint the skills in this repository.
  entry: skill-lint check
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: skill-lint-fix
  name: skill-lint --fix
  description: Apply the safe fixes, and report what is left.
  entry: skill-lint check --fix
  language: python
  always_run: true
  pass_filenames: false
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: skill-lint-test
  name: skill-lint test
  description: Run the scenarios in this repository.
  entry: skill-lint test
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
