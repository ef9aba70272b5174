name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo test --locked

  # The linters and the ignored tests too. The runner has no corpus, so the log ends with the tests that were left out.
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Cargo cannot install from a shallow repository.
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable --no-self-update && rustup target add x86_64-pc-windows-msvc
      - name: Let bubblewrap make its sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
      - if: github.event_name == 'workflow_dispatch'
        run: bash .ci/soak
