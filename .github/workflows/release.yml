name: release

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
          # An older Ubuntu links to an older C library, so the program runs on more systems.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --profile dist --locked --package aggro --target "$TARGET"
      - name: Check the program against the snapshots
        run: '"target/$TARGET/dist/aggro" test scenarios'
      - name: Pack
        run: |
          name="aggro-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" archives
          cp -R README.md LICENSE docs scenarios snapshots "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/dist/aggro.exe" "$name"
            7z a "archives/$name.zip" "$name"
          else
            cp "target/$TARGET/dist/aggro" "$name"
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum aggro-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" aggro-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
