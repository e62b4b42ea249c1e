"""Shows a plain message, with a button for each way to go on."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.text.language import tr
from thirteen_qt.ui.widgets.panel import Panel


class MessagePanel(Panel):
    sheet_width = 580

    def __init__(
        self,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object] | None],
        *,
        detail: str = "",
        dismissable: bool = True,
    ) -> None:
        """`answers` maps each button's text to what it does. The last answer is the one that Enter gives."""
        super().__init__()
        self.title, self.text, self._answers, self.detail = title, text, answers, detail
        self.dismissable = dismissable
        self.declined: Callable[[], object] = lambda: None
        """This is called when the panel closes with no answer that does anything."""

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(self.title, "title"))
        column.addWidget(self.label(self.text))
        if self.detail:
            column.addWidget(self.text_box(self.detail, min(12, 1 + self.detail.count("\n") + len(self.detail) // 70)))
        self.add_more(column)
        *others, last = self._answers
        buttons = [
            self.button(f"answer:{place}", text, partial(self._answer, text)) for place, text in enumerate(others)
        ]
        column.addLayout(self.footer(last, partial(self._answer, last), *buttons))

    def dismiss(self) -> None:
        super().dismiss()
        self.declined()

    def add_more(self, column: QVBoxLayout) -> None:
        """Lets a subclass add widgets between the text and the answers."""

    def _answer(self, text: str) -> None:
        if then := self._answers[text]:
            self.closed.emit()
            then()
        else:
            self.dismiss()


def confirmation(title: str, text: str, verb: str, on_confirm: Callable[[], object]) -> MessagePanel:
    """Makes the question before something that cannot be undone.

    Enter and Esc decline; the button `verb` goes ahead.
    """
    return MessagePanel(title, text, {verb: on_confirm, tr("common.cancel"): None})
