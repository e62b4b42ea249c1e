# PyInstaller's recipe. packaging/build.py runs it.
import sys
from pathlib import Path

sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parent)]

from release import contents, icons, licences, macos, windows
from release.common import NAME, PACKAGING, ROOT

from thirteen_qt import APP_ID, __version__

analysis = Analysis(
    [str(PACKAGING / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(),
    excludes=sorted(contents.LEFT_OUT),
    datas=contents.data_files(),
    # Plain files are imported faster than those in the compressed archive.
    module_collection_mode={"thirteen_qt": "pyc"},
)
binaries, datas, scripts = contents.pruned(analysis.binaries, analysis.datas, analysis.scripts)
datas.append(("LICENSES.txt", str(licences.write(binaries + datas, analysis.pure)), "DATA"))
archive = PYZ(analysis.pure)

program = {"name": "thirteen", "exclude_binaries": True, "upx": False, "console": False}
if sys.platform == "win32":
    # The two programs share one thirteen.pkg.
    program |= {"icon": str(icons.ico()), "version": windows.version_details(), "append_pkg": False}
    windows.keep_console_program(EXE(archive, scripts, **program | {"name": "console", "console": True}).name)
folder = COLLECT(EXE(archive, scripts, **program), binaries, datas, name="thirteen", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        macos.translated_names(),
        name=f"{NAME}.app",
        icon=str(icons.icns()),
        bundle_identifier=APP_ID,
        version=__version__,
        info_plist=macos.INFO,
    )
