name: Tests

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # Each with the Python that its download carries.
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: windows-latest, python: "3.14" }
          - { os: macos-latest, python: "3.14" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Lint
        run: python packaging/run.py lint
      - name: Test
        if: ${{ !cancelled() }}
        run: python packaging/run.py test
      - name: Test with kills and mangled input
        if: ${{ !cancelled() }}
        run: python packaging/run.py test --long
