name: Fuzzing campaign

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    steps:
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            .
            fuzz -> target/address
      - run: cargo fuzz --version || cargo install --locked cargo-fuzz
      - uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: cargo xtask fuzz --time 1800
      - if: ${{ !cancelled() }}
        run: cargo xtask fuzz judge --time 1800
      # A campaign that finds a bug has still grown the corpus.
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: findings
          path: |
            fuzz/regressions
            fuzz/artifacts
