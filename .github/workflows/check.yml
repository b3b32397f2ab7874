# Runs the linters and the quick tests, which need no outside data.
name: Check

on:
  pull_request:
  # A pull request can reuse only its own cache, or that of its base branch.
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: scripts/${{ matrix.script }}
    strategy:
      fail-fast: false
      matrix:
        script: [lint, test]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      CARGO_INCREMENTAL: 0
    steps:
      - uses: actions/checkout@v5

      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
          rustup override set 1.95.0

      - name: Install actionlint
        if: matrix.script == 'lint'
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >>"$GITHUB_PATH"

      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ matrix.script }}-1.95.0-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
          restore-keys: ${{ matrix.script }}-1.95.0-

      - run: scripts/${{ matrix.script }}
