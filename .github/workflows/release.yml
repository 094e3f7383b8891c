name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older Ubuntu, so that the program runs on older systems too.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/elocast${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - name: Build
        # No command needs polars.
        run: cargo +stable build --release --locked --target "$TARGET" --no-default-features --features parquet
      - name: Try the program
        run: |
          "$PROGRAM" simulate
          "$PROGRAM" chess pair data/club.trf
      - name: Pack
        run: |
          name="elocast-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" packed
          cp -r "$PROGRAM" README.md LICENSE docs data "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$name.zip" "$name"; else tar czf "packed/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packed/*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum elocast-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" elocast-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
