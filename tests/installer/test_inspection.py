import shutil

import pytest

from tests.photos import encoded, halves
from tests.sample_packs import SLOW_SVG, svg, write_folder
from thirteen_qt.cli.main import main
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.inspection import inspect_pack
from thirteen_qt.packs import limits
from thirteen_qt.render.outside.drawing_queue import DrawingQueue
from thirteen_qt.system.paths import BUILTIN_PLUGINS, plugins_folder
from thirteen_qt.system.steps import run_through

pytestmark = pytest.mark.usefixtures("qapp")
HEAD = 'format = 1\nid = "p"\nname = "P"\n'
DOT = '<circle cx="125" cy="175" r="40"/>'
IN_THE_CORNER = svg('<circle cx="33" cy="60" r="14"/>')


@pytest.fixture
def pack(tmp_path):
    def pack(art, fields='[pictures.a]\nking = "a"'):
        return write_folder(tmp_path / "p", {"pack.toml": (HEAD + fields).encode(), "a": art})

    return pack


@pytest.mark.parametrize(
    ("art", "warning"),
    [
        (svg('<circle r="9" cx="-50"/>'), "a: draws nothing"),
        (svg(DOT + '<image href="koi.png"/>'), "a: links to another file, koi.png,"),
        (svg(DOT + '<use href="shapes.svg#a"/>'), "a: links to another file, shapes.svg,"),
        (svg(DOT + '<text x="99" y="99" font-family="Nonesuch">K</text>'), 'a: uses the font "Nonesuch"'),
        (svg(f'<g clip-path="circle()">{DOT}</g>'), "a: uses a CSS shape as a clip-path"),
        (
            svg(f'<filter id="f"><feOffset dx="9"/></filter><g transform="rotate(9)" filter="url(#f)">{DOT}</g>'),
            "a: uses a filter on a turned",
        ),
        (svg(DOT + '<rect x="99" width="2lh" height="9"/>'), "a: uses a newer unit"),
        (IN_THE_CORNER, "a: has art under the corner index"),
        (lambda: encoded(halves(60, 84), "PNG"), "a: is too small to look sharp; use at least 250 × 350"),
    ],
    ids=range(9),
)
def test_an_image_that_will_disappoint_is_named(pack, art, warning):
    (said,) = run_through(inspect_pack(pack(art() if callable(art) else art))).warnings
    assert said.startswith(warning)


@pytest.mark.parametrize(
    ("art", "fields"),
    [
        (IN_THE_CORNER, '[pictures.a]\nback = "a"'),
        (IN_THE_CORNER, '[pictures.a]\nking = "a"\nclear_corners = true'),
        (svg(f'<a href="https://example.org">{DOT}</a><text font-family="serif">K</text>'), '[pictures.a]\nace = "a"'),
    ],
    ids=range(3),
)
def test_sound_art_gets_no_warning(pack, art, fields):
    assert run_through(inspect_pack(pack(art, fields))).warnings == ()


def test_the_example_gets_no_warning():
    assert run_through(inspect_pack(BUILTIN_PLUGINS / "examples" / "lantern")).warnings == ()


def test_an_image_that_overruns_is_refused_by_name_unless_it_is_installed(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DRAWING_SECONDS", 0.2)
    with pytest.raises(FieldErrors, match=r"pictures\.a\.king: a takes over"):
        run_through(inspect_pack(pack(SLOW_SVG)))
    (said,) = run_through(inspect_pack(pack(SLOW_SVG), is_installed=True)).warnings
    assert said.startswith("a: is left out, as it takes over")


def test_installing_draws_each_image_once(pack, monkeypatch):
    asked, ask = [], DrawingQueue._ask
    monkeypatch.setattr(DrawingQueue, "_ask", lambda self, question: asked.append(question.task) or ask(self, question))
    source = pack(svg(DOT), '[pictures.a]\nking = "a"\nqueen = "a"\njack = "b"')
    shutil.copy(source / "a", source / "b")
    assert main(["pack", "add", str(source)]) == 0
    assert (asked, (plugins_folder() / "p" / "b").exists()) == (["examine"], True)
