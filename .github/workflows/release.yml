name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # For Windows and macOS, where a Python gets no new builds after its first two years.
  PYTHON_VERSION: "3.14"
  DEBIAN_FRONTEND: noninteractive

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the game's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import thirteen_qt; print(thirteen_qt.__version__)')"

  linux:
    needs: version
    runs-on: ubuntu-latest
    # The app needs the glibc that it was built with, so the container decides that, and not the runner.
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install Python and a display
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-venv xauth xvfb
      - uses: actions/checkout@v7
      - name: Build and check
        run: xvfb-run python3 packaging/build.py
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/poker-thirteen*
          if-no-files-found: error

  ubuntu:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        # The oldest that the docs promise, and the newest.
        image: ["ubuntu:22.04", "ubuntu:latest"]
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: linux
      - name: Install the .deb, and play
        run: |
          apt-get update && apt-get install -y --no-install-recommends ./poker-thirteen*.deb xauth xvfb
          xvfb-run thirteen script packaging/release/inside.py

  windows:
    needs: version
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Build, install and check
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          choco install nsis --no-progress -y
          python packaging/build.py
          $folder = "$env:RUNNER_TEMP\十三支 game"
          Start-Process (Get-Item dist\*-setup.exe) -ArgumentList "/S /D=$folder" -Wait
          python packaging/build.py --check "$folder\thirteen.com"
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: dist/poker-thirteen*
          if-no-files-found: error

  macos:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        # Intel Macs have no label that follows the newest image.
        os: [macos-latest, macos-26-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Build and check
        run: python packaging/build.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/poker-thirteen*
          if-no-files-found: error

  publish:
    needs: [version, linux, windows, macos]
    # With whatever was built. Running a failed job again adds its download to the draft.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.version.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum poker-thirteen* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" > /dev/null ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber poker-thirteen* SHA256SUMS
