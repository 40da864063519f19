name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The container is the oldest Ubuntu that can isolate, so that the binary needs no newer C library.
          - { system: ubuntu-latest, container: "ubuntu:22.04", target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-24.04-arm, container: "ubuntu:22.04", target: aarch64-unknown-linux-gnu }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: matrix.container
        run: |
          apt-get update -q && apt-get install -qy --no-install-recommends ca-certificates curl gcc libc6-dev
          curl -fsSL https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup target add "$TARGET"
      - run: cargo build --locked --release --package firenet --target "$TARGET"
      - if: runner.os != 'Windows'
        run: tar -czf "firenet-$TARGET.tar.gz" -C "target/$TARGET/release" firenet
      - if: runner.os == 'Windows'
        run: 7z a "firenet-$TARGET.zip" "./target/$TARGET/release/firenet.exe"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: firenet-*
          if-no-files-found: error

  attach:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" firenet-* --clobber
