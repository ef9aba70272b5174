# Copy to .github/workflows/grade.yml in the class's template repository, and put the Linux wheel in .tools there.
# Students can read and change all that is in their repository, hidden checks too, so give the final marks yourself.
name: grade

on: [push, pull_request]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install scoresheet
        run: python -m pip install --no-index --find-links .tools scoresheet
      # The runner is thrown away after the job, so it needs no sandbox.
      - name: Grade
        run: scoresheet grade aqa . --sandbox off --format github
