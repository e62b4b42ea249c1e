"""The limits on a theme pack. Each is well above the largest deck of KDE, Aisleriot or PySolFC."""

MAX_FILES = 2000
MAX_ZIP_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 400
MAX_MANIFEST_MEGABYTES = 1
MAX_PARTS = 500

MAX_IMAGE_MEGABYTES = 64
MAX_SVG_MEGABYTES = 32
MAX_SVG_ELEMENTS = 150_000
"""A shape counts once for each <use> of it."""
MAX_DRAWING_SECONDS = 10
"""The time allowed for one image at the size of a large card. A larger drawing gets longer."""
MAX_DRAWING_MEGABYTES = 1500
