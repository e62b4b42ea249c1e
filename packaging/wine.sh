#!/usr/bin/env bash
# Builds and checks the Windows app and its installer on Linux, into dist/windows.
# With `test`, it runs the tests under Wine instead; further arguments go to pytest.
# Needs micromamba, and Debian's wine, wine64, nsis and binutils; and a display, such as xvfb-run's.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$PWD/build/wine python_version=3.14
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8

prepare() {
    rm -rf "$work" && mkdir -p "$work"
    wineboot -i
    wine winecfg -v win10
    micromamba create -y -q -p "$work/python" --platform win-64 -c conda-forge "python=$python_version" pip
    micromamba create -y -q -p "$work/icu" --platform win-64 -c conda-forge icu
    # Wine cannot reach a package index everywhere that its host can, so the host installs for it.
    python3 -m venv "$work/uv" && "$work/uv/bin/pip" install -q uv
    install_into "$work/python/Lib/site-packages" -r packaging/requirements.txt
    # Both abort under Wine 8, and Python does without them.
    rm "$work/python/DLLs/_wmi.pyd"
    echo 'import _winapi; del _winapi.CopyFile2' > "$work/python/Lib/site-packages/sitecustomize.py"
    supply_icu
    supply_random
    sha256sum packaging/requirements.txt packaging/wine.sh > "$work/prepared"
}

install_into() {
    "$work/uv/bin/uv" pip install -q --python-platform windows --python-version "$python_version" --target "$@"
}

python_for_windows() {
    WINEPATH="$(winepath -w "$work/python");$(winepath -w "$work/python/Library/bin")" \
        wine "$work/python/python.exe" "$@" </dev/null 2>&1 | cat
}

# Qt uses the icuuc.dll of Windows, which Wine 8 lacks. This one forwards to conda-forge's, and is not shipped.
supply_icu() {
    local system=$WINEPREFIX/drive_c/windows/system32 real version
    real=$(basename "$work"/icu/Library/bin/icuuc[0-9]*.dll .dll)
    version=${real#icuuc}
    cp "$work"/icu/Library/bin/icu{uc,dt}"$version".dll "$system"
    {
        echo EXPORTS
        objdump -p "$work/python/Lib/site-packages/PySide6/Qt6Core.dll" |
            awk -v real="$real" -v version="$version" \
                '/DLL Name/ { icu = /icuuc/ } icu && $NF ~ /^(ucnv|UCNV)_/ { print $NF " = " real "." $NF "_" version }'
    } > "$work/icuuc.def"
    link_forwarder icuuc
}

# resvg takes random numbers from the bcryptprimitives.dll of Windows, which Wine 8 lacks too.
supply_random() {
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$work/bcryptprimitives.def"
    link_forwarder bcryptprimitives
}

link_forwarder() {
    as -o "$work/empty.o" /dev/null && objcopy -O pe-x86-64 "$work/empty.o"
    ld -m i386pep --shared -e 0 -o "$WINEPREFIX/drive_c/windows/system32/$1.dll" "$work/empty.o" "$work/$1.def"
}

sha256sum --status -c "$work/prepared" 2>/dev/null || prepare
if [ "${1:-}" = test ]; then
    # The test packages get a folder of their own, so that none of them gets into the app.
    [ -d "$work/testing" ] || install_into "$work/testing" -r pyproject.toml --extra test -c packaging/requirements.txt
    # numpy, which the tests use, needs more of the C runtime than Wine 8 has. conda-forge's Python brings it whole.
    WINEDLLOVERRIDES+=";ucrtbase=n,b"
    PYTHONPATH=$(winepath -w "$work/testing") python_for_windows -m pytest "${@:2}"
else
    python_for_windows packaging/build.py --here --no-installer --out dist/windows
    python3 packaging/build.py --windows-installer --out dist/windows
fi
