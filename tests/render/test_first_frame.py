from functools import partial

from thirteen_qt.render import first_frame
from thirteen_qt.render.art import forget_files, rasterise
from thirteen_qt.render.pending import finished
from thirteen_qt.system.paths import cache_folder


def test_a_launch_reads_what_the_last_drew_unless_anything_changed(qapp, tmp_path):
    file, drawn = tmp_path / "art.svg", []
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="{}"/></svg>'

    def draw(side):
        drawn.append(side)
        forget_files()
        return finished(partial(rasterise, file, side, side))

    def launch(side=9):
        first_frame.begin()
        image = first_frame.recalled(file, side, partial(draw, side))
        first_frame.end()()
        return image.pixelColor(4, 4).name(), len(drawn)

    file.write_text(svg.format("red"))
    assert [launch(), launch()] == [("#ff0000", 1), ("#ff0000", 1)]
    file.write_text(svg.format("blue"))
    assert [launch(), launch(11), launch(11)] == [("#0000ff", 2), ("#0000ff", 3), ("#0000ff", 3)]
    kept = cache_folder() / "first-frame"
    kept.write_bytes(kept.read_bytes()[:-300] + bytes(300))
    assert launch(11) == ("#0000ff", 4)
