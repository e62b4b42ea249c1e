name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu that Qt runs on: the app needs the glibc that it was built with.
        os: [ubuntu-22.04, windows-2022, macos-14, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check that the tag is the game's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import thirteen_qt; print(thirteen_qt.__version__)')"

      - name: Test, build and check on Linux
        if: runner.os == 'Linux'
        run: |
          bash .ci/run
          sudo apt-get update && sudo apt-get install -y xvfb
          xvfb-run python packaging/build.py
          sudo apt-get install -y ./dist/*.deb
          xvfb-run python packaging/build.py --check /usr/bin/thirteen
      - name: Build and check on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          choco install nsis --no-progress -y
          python packaging/build.py
          $folder = "$env:RUNNER_TEMP\十三支 game"
          Start-Process (Get-Item dist\*-setup.exe) -ArgumentList "/S /D=$folder" -Wait
          python packaging/build.py --check "$folder\thirteen.com"
      - name: Build and check on macOS
        if: runner.os == 'macOS'
        run: python packaging/build.py

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/poker-thirteen*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum poker-thirteen* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes poker-thirteen* SHA256SUMS
