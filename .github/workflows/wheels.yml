# The settings are under [tool.cibuildwheel] in pyproject.toml.
name: Wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheels:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: glibc-x86-64, os: ubuntu-24.04, skip: "*-musllinux_*" }
          - { name: glibc-arm, os: ubuntu-24.04-arm, skip: "*-musllinux_*" }
          - { name: musl-x86-64, os: ubuntu-24.04, skip: "*-manylinux_*" }
          - { name: musl-arm, os: ubuntu-24.04-arm, skip: "*-manylinux_*" }
          - { name: macos-x86-64, os: macos-15-intel }
          - { name: macos-arm, os: macos-15 }
          - { name: windows-x86-64, os: windows-2025 }
          - { name: windows-arm, os: windows-11-arm }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel==4.4.0
      - run: python -m cibuildwheel --output-dir wheelhouse
        env:
          CIBW_SKIP: ${{ matrix.skip }}
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.name }}
          path: wheelhouse/*.whl
          if-no-files-found: error
