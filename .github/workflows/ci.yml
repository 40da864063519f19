name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Each new clippy has new lints, so its version is raised by a commit that mends them.
  LINTING_RUST: "1.95.0"

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        stage: [lint, test, fuzz, playground, slowest]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - if: matrix.stage == 'lint'
        run: |
          rustup toolchain install ${{ env.LINTING_RUST }} --profile minimal --component clippy,rustfmt
          rustup override set ${{ env.LINTING_RUST }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.stage }}
          workspaces: |
            .
            fuzz -> target/none
      - run: bash .ci/run ${{ matrix.stage }}

  packages:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: sudo apt-get update -q && sudo apt-get install -qy pypy3
      - run: pipx install problemtools==1.20260907 && pipx install bapctools==2026.10.0
      - run: cargo xtask package
      - run: cargo package --locked --workspace --exclude xtask --exclude firenet-properties

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.88 --profile minimal && rustup override set 1.88
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.LINTING_RUST }} --profile minimal --component clippy,rustfmt
      - run: rustup override set ${{ env.LINTING_RUST }}
      - uses: Swatinem/rust-cache@v2
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked --workspace --no-fail-fast
        env:
          FIRENET_TEST_ALL_LANGUAGES: "1"
      - run: cargo xtask judge
