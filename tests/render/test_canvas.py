import re

from tests.samples import ROOT


def test_no_pixels_are_read_from_an_image_that_is_already_freed():
    """Linux leaves freed memory as it was, so only Windows would show the fault."""
    of_a_nameless_image = re.compile(r"\)\.(constBits|bits|constScanLine|scanLine)\(")
    sources = {file: file.read_text(encoding="utf-8") for file in (ROOT / "thirteen_qt").rglob("*.py")}
    assert [file for file, source in sources.items() if of_a_nameless_image.search(source)] == []
