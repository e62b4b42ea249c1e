"""The titles of a listing's columns."""

from thirteen_qt.ui.widgets.listing import Listing
from thirteen_qt.ui.widgets.panel import Panel


class NarrowColumn(Panel):
    def build(self, column):
        self.listing = Listing(self, [("WWWWWWWWWW", 46), ("", 0)], 0, lambda first, count: [], 1)
        column.addWidget(self.listing)


def test_a_title_is_shortened_in_the_font_that_it_is_drawn_in(table):
    """Qt measures a title in the header's own font. If that is the smaller, the title is cut off at both ends."""
    table.window.resize(1920, 1080)
    table.window.open(panel := NarrowColumn())
    font = panel.listing.horizontalHeader().font()
    assert (font.pixelSize(), font.bold()) == (panel.px(13), True)
