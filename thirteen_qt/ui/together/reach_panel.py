"""Tells the host what to check when nobody arrives, and lets them choose the address in the link."""

import sys
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from thirteen_qt.text.language import tr
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel

_FIREWALL = {"win32": "reach.windows", "darwin": "reach.macos"}.get(sys.platform, "reach.linux")
_LOOK_AGAIN = 1000


class ReachPanel(LivePanel):
    sheet_width = 780

    def __init__(self, hosting: HostedTable) -> None:
        super().__init__(hosting)
        self._hosting, self._typed, self._is_wrong = hosting, hosting.public or hosting.last_public, False
        hosting.look_for_addresses()
        # A request for the page changes nothing at the table, so nothing tells of it.
        watch = QTimer(self, interval=_LOOK_AGAIN)
        watch.timeout.connect(self.follow)
        watch.start()

    def shown_state(self) -> object:
        return self._hosting.server.has_been_reached

    def build(self, column: QVBoxLayout) -> None:
        hosting = self._hosting
        column.setSpacing(self.px(7))
        column.addWidget(self.label(tr("together.trouble"), "title"))
        found = "reach.reached" if hosting.server.has_been_reached else "reach.not_reached"
        finding = self.label(tr("together.no_network" if hosting.is_cut_off else found), "heading")
        finding.setObjectName("finding")
        column.addWidget(finding)
        for number, check in enumerate(("reach.same_wifi", _FIREWALL, "reach.vpn"), start=1):
            column.addWidget(self.label(f"{number}. {tr(check, port=hosting.server.port)}"))
        column.addSpacing(self.px(4))
        options = {hosting.public: hosting.public} if hosting.public else {}
        options |= {one.ip: f"{one.ip}  ({one.adapter})" if one.adapter else one.ip for one in hosting.addresses}
        chosen = partial(self.online.attempt, hosting.choose_address)
        box = self.drop_down("address", options or {hosting.address: hosting.address}, hosting.address, chosen)
        box.setAccessibleName(tr("reach.address"))
        column.addLayout(self.field(tr("reach.address"), self.line(self.column(box))))
        typed = QLineEdit(self._typed, maxLength=200, placeholderText="https://…")
        typed.setObjectName("public")
        typed.setAccessibleName(tr("reach.public"))
        typed.textChanged.connect(partial(setattr, self, "_typed"))
        use = self.button("use", tr("reach.use"), self._use_and_close)
        column.addLayout(self.field(tr("reach.public"), self.line(typed, use)))
        if self._is_wrong:
            column.addWidget(self.label(tr("reach.not_an_address"), "error"))
        column.addLayout(self.note(tr("reach.public_note", port=hosting.server.port)))
        anew = self.button("new_link", tr("reach.new_link"), self._ask_for_new_link)
        column.addLayout(self.footer(tr("common.done"), self._done, anew, None))

    def _done(self) -> None:
        """Closes the panel. It first applies the public address if that was edited, or if Enter was pressed in its
        field.
        """
        is_as_offered = self._typed == (self._hosting.public or self._hosting.last_public)
        if is_as_offered and not (self._typed and self.focusWidget() is self.named("public")):
            self.dismiss()
        else:
            self._use_and_close()

    def _use_and_close(self) -> None:
        def use() -> None:
            try:
                self._hosting.set_public(self._typed)
            except ValueError:
                self._is_wrong = True
                self.rebuild()
            else:
                self.dismiss()

        self.online.attempt(use)

    def _ask_for_new_link(self) -> None:
        window = self.online.services.window
        window.confirm(tr("reach.new_link_title"), tr("reach.link_is_new"), tr("reach.new_link"), self._new_link)

    def _new_link(self) -> None:
        self.dismiss()
        self.online.attempt(self._hosting.controls.new_link)
