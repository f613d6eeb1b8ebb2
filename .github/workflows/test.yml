name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal
      - if: runner.os != 'Windows'
        run: cargo +stable test --locked
      # The other tests of the `aggro` package expect paths and quotes as Unix prints them.
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          cargo +stable test --locked --workspace --exclude aggro
          cargo +stable test --locked --package aggro --test conformance
      - name: Play every batch of the shipped scenarios, and compare the snapshots
        run: cargo +stable run --release --locked -- test scenarios
