"""The most that a pack may be. Each is well above the largest deck of KDE, Aisleriot or PySolFC."""

MAX_FILES = 2000
MAX_ZIP_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 400
MAX_MANIFEST_MEGABYTES = 1
MAX_PARTS = 500
