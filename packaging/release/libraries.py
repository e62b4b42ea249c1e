"""Run by the built app: tries the libraries that load files of their own only when they are first used."""

import sys

import psutil
import wakepy

from thirteen_qt.formats.encoding import decode


def main() -> None:
    for text, encoding in (("阿嬤和爸爸今天晚上打十三支", "big5"), ("奶奶和爸爸今天晚上打十三张", "gbk")):
        assert decode(text.encode(encoding)) == text, f"chardet did not recognise {encoding}"
    assert psutil.Process().memory_info().rss > 0
    if sys.platform == "linux":
        # Without it, wakepy would only report that the desktop cannot be kept awake.
        assert wakepy.JeepneyDBusAdapter
    print("loaded")


if __name__ == "__main__":
    main()
