name: Build the programs

# A tag makes a draft release. Started by hand, it only builds.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Linux, so that the program runs on an older C library.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux-x86_64 }
          - { runner: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { runner: macos-latest, target: x86_64-apple-darwin, name: macos-x86_64, is_foreign: true }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: kumite-${{ matrix.name }}
      PROGRAM: target/${{ matrix.target }}/release/kumite${{ matrix.ending }}
      # So that Windows needs no runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - run: cargo build --locked --release --target "$TARGET"
      - name: Run every game's scenarios
        if: ${{ !matrix.is_foreign }}
        run: for system in arena forum-rpg kingdom-come konquest mcs; do "$PROGRAM" test "$system"; done
      - name: Pack it with the manual
        run: |
          mkdir "$FOLDER" packed
          cp -R "$PROGRAM" README.md LICENSE docs "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$FOLDER.zip" "$FOLDER"; else tar czf "packed/$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: packed

  studio:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown && rustup default stable
      - run: web/build
      - uses: actions/upload-artifact@v5
        with:
          name: studio
          path: web/dist/kumite.html

  release:
    if: ${{ github.ref_type == 'tag' }}
    needs: [program, studio]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Kumite $GITHUB_REF_NAME" --notes "" ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
