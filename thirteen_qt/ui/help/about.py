"""Shows the version, and the licences of the game and of all that comes with it."""

from PySide6.QtCore import QRectF, qVersion
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt import __version__
from thirteen_qt.render.art import rasterise
from thirteen_qt.system.paths import LICENCES, RESOURCES, data_folder
from thirteen_qt.text.language import tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_ICON = 96


class AboutPanel(Panel):
    sheet_width = 640
    closes_on_outside_click = True

    def __init__(self) -> None:
        super().__init__()
        self._shows_licences = False

    def build(self, column: QVBoxLayout) -> None:
        heading = QVBoxLayout()
        heading.addStretch()
        heading.addWidget(self.label(tr("app.title").replace("●", " • "), "title"))
        heading.setSpacing(self.px(4))
        heading.addWidget(self.label(tr("about.version", version=__version__), "heading"))
        heading.addWidget(self.label(tr("welcome.tagline"), "note"))
        heading.addStretch()
        column.addLayout(self.line(Canvas(_ICON, _ICON, self.scale, _draw_icon), heading, spacing=18))
        if self._shows_licences:
            column.addWidget(self.text_box(LICENCES.read_text(encoding="utf-8"), 16))
        else:
            column.addWidget(self.label(tr("about.free")))
            column.addWidget(self.label(tr("about.built_with", qt=qVersion())))
            column.addWidget(self.label(tr("about.private")))
            column.addWidget(self.text_box(str(data_folder()), 1))
        licences = self.button("licences", tr("about.licences"), self._toggle)
        licences.setCheckable(True)
        licences.setChecked(self._shows_licences)
        column.addLayout(self.footer(tr("common.close"), self.dismiss, licences, None))

    def _toggle(self) -> None:
        self._shows_licences = not self._shows_licences
        self.rebuild()


def _draw_icon(painter: QPainter) -> None:
    side = round(_ICON * look.device_scale(painter))
    look.draw_sharp(painter, QRectF(0, 0, _ICON, _ICON), rasterise(RESOURCES / "icon.svg", side, side))
