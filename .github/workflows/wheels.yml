# Builds wheels with each system's own compiler, and runs the tests on each. cibuildwheel reads its
# settings from pyproject.toml. Nothing is published.
#
# This workflow has never been run. Only actionlint has checked it.
name: Wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
        platform: [auto]
        include:
          - { os: ubuntu-24.04, platform: pyodide }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=4.4"
      - run: python -m cibuildwheel --platform ${{ matrix.platform }} --output-dir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}-${{ matrix.platform }}
          path: wheelhouse/*.whl
          if-no-files-found: error
