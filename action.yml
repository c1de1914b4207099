name: skill-lint
description: Lint a repository of AI-agent skills, with inline annotations and a job summary.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: The files or folders to report on, separated by spaces or one on each line.
    default: ""
  config:
    description: The settings file, if it is not the one in the root.
    default: ""
  profile:
    description: "`default` or `strict`. Empty leaves it to the settings."
    default: ""
  fail-on:
    description: The lowest severity that fails the step, `error`, `warning` or `info`. Empty leaves it to the settings.
    default: ""
  only-new:
    description: In a pull request or a merge queue, report only findings that the base branch does not have.
    default: "false"
  run-scenarios:
    description: Also run `skill-lint test`.
    default: "false"
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
  working-directory:
    description: The folder to run in. The other paths are relative to it.
    default: "."

outputs:
  errors:
    description: The number of errors.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.lint.outputs.warnings }}
  infos:
    description: The number of info findings, shown or not.
    value: ${{ steps.lint.outputs.infos }}
  sarif-file:
    description: The absolute path of the SARIF report. Empty if none was written.
    value: ${{ steps.lint.outputs.sarif-file }}

runs:
  using: composite
  steps:
    # The job's own Python stays as it is. setup-python then leaves the library path unset too, and outside GitHub's
    # own images its Python cannot start without it, so each step sets it for itself.
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    # -I keeps a venv.py or a pip/ in the checked-out repository from being imported.
    - id: install
      shell: bash
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$BASE_PYTHON" -I "$GITHUB_ACTION_PATH/action/install.py"

    - id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_PROFILE: ${{ inputs.profile }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ONLY_NEW: ${{ inputs.only-new }}
        INPUT_RUN_SCENARIOS: ${{ inputs.run-scenarios }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_ref }}
      run: |
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$PYTHON" -I "$GITHUB_ACTION_PATH/action/lint.py"
