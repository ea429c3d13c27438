# The README's first two commands, on each system. `.ci/run` has the rest, on Debian.
name: systems
on: [push, pull_request]
permissions:
  contents: read
jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo run --release -- solve examples/board.txt
      - run: cargo test
