name: scoresheet
description: Grade a student's program, or check game records, and show the faults on the run's page

inputs:
  assignment:
    description: Built-in names or TOML files, with commas between them. Without it, the records in `path` are checked
    default: ""
  path:
    description: The file or folder to grade or check
    default: "."
  wheels:
    description: A folder that holds the wheel. Without it, the wheel comes from the release whose tag follows the `@`
    default: ""

runs:
  using: composite
  steps:
    - name: Install scoresheet
      shell: bash
      env:
        WHEELS: ${{ inputs.wheels }}
        SOURCE: ${{ github.action_repository }}
        TAG: ${{ github.action_ref }}
        GH_TOKEN: ${{ github.token }}
      run: |
        if [[ -z $WHEELS ]]; then
          WHEELS=$RUNNER_TEMP/scoresheet-wheels
          gh release download "$TAG" --repo "$SOURCE" --pattern '*.whl' --dir "$WHEELS" --clobber
        fi
        python -m pip install --quiet --no-index --find-links "$WHEELS" --upgrade --target "$RUNNER_TEMP/scoresheet" scoresheet
    # The runner is thrown away after the job, so it needs no sandbox. Without one, a program can read hidden checks.
    - name: Run scoresheet
      shell: bash
      env:
        ASSIGNMENT: ${{ inputs.assignment }}
        WORK: ${{ inputs.path }}
      run: |
        if [[ -n $ASSIGNMENT ]]; then
          "$RUNNER_TEMP/scoresheet/bin/scoresheet" grade --sandbox off --format github -- "$ASSIGNMENT" "$WORK"
        else
          "$RUNNER_TEMP/scoresheet/bin/scoresheet" check --format github -- "$WORK"
        fi
