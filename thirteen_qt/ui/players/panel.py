"""Changes a player's name, avatar and bot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFontMetrics, QPainter
from PySide6.QtWidgets import QComboBox, QSlider, QVBoxLayout

from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import unfit_bots
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.runner.roster import Roster
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import bot_choices, bot_description, default_name, plain_name, player_name
from thirteen_qt.text.phrasing import photo_failure
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets import file_dialogs, inputs
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.cropper import MAX_ZOOM, Crop, Cropper
from thirteen_qt.ui.widgets.message import confirmation
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.photos import Read, read_photos

_PORTRAIT = 168


@dataclass
class _Edit:
    player: Player
    typed: str
    crop: Crop | None = None

    def result(self) -> Player:
        photo = self.crop.png() if self.crop else self.player.photo
        return replace(self.player, name=inputs.tidy_name(self.typed), photo=photo)


def edit_players(services: Services, players: Sequence[Player], first: int, saved: Callable[[], object]) -> None:
    """Opens the panel that edits these players, starting with the one whose id is `first`."""
    addons, saving = services.addons, services.saving

    def save(edited: list[Player]) -> None:
        services.matches.change_players(players, edited)
        saved()
        services.window.table.refresh()

    addons.refresh()
    panel = PlayersPanel(
        players,
        next((place for place, player in enumerate(players) if player.id == first), 0),
        addons.plugins.catalogue,
        partial(addons.plugins.all_bots, wait=False),
        saving.roster,
        lambda edited: saving.attempt(partial(save, edited)),
        services.window.open,
    )
    if current := services.matches.current:
        record = current.record
        panel.keeps_opponents = bool(record.stop)
        if not record.real_cards and record.lineup.playing == tuple(player.id for player in players):
            panel.deck = record.rules.deck(len(players))
    addons.changed.connect(panel.follow_bots)
    services.window.open(panel)


class PlayersPanel(Panel):
    sheet_width = 692
    first_focus = "name"
    keeps_opponents = False
    """This says whether the opponents' bots are fixed, as they are at a stop of the tour."""
    deck = STANDARD_DECK
    """This is what the players are dealt from, which some bots may not play with."""

    def __init__(
        self,
        players: Sequence[Player],
        seat: int,
        catalogue: Catalogue,
        bots: Callable[[], Mapping[str, Bot]],
        roster: Roster,
        saved: Callable[[list[Player]], object],
        open_panel: Callable[[Panel], object],
    ) -> None:
        super().__init__()
        self._open_panel = open_panel
        self._edits = [_Edit(player, player.name or "") for player in players]
        self._seat, self._catalogue, self._saved = seat, catalogue, saved
        self._bots, self._listed = bots, list(bots())
        self._roster, self._seated, self._trouble = roster, players, ""
        self.setAcceptDrops(True)

    @property
    def _edit(self) -> _Edit:
        return self._edits[self._seat]

    @property
    def has_unsaved_work(self) -> bool:
        return any(edit.crop for edit in self._edits)

    def build(self, column: QVBoxLayout) -> None:
        edit = self._edit
        column.addWidget(self.label(tr("player.title"), "title"))
        if len(self._edits) > 1:
            column.addLayout(self.choices("seat", self._tab_names(), self._seat, self._switch_to))

        details = QVBoxLayout()
        details.setSpacing(self.px(11))
        details.addWidget(inputs.name_field(default_name(edit.player), edit.typed, partial(setattr, edit, "typed")))
        worn = None if edit.crop or edit.player.photo else edit.player.avatar
        details.addLayout(inputs.avatar_grid(self, self._catalogue, worn, self._wear))
        hint = self.label(tr("player.crop_hint" if edit.crop else "player.photo_hint"), "note")
        photo_line = self.line(self.button("photo", tr("player.photo"), self._ask_for_photo), spacing=12)
        photo_line.addWidget(hint, 1)
        details.addLayout(photo_line)
        body = self.line(spacing=24)
        body.addLayout(self._portrait())
        body.addLayout(details, 1)
        column.addSpacing(self.px(4))
        column.addLayout(body)
        column.addLayout(self.field(tr("player.played_by"), self._bot_list()))
        column.addLayout(self.note(bot_description(self._bots().get(edit.player.bot or ""))))
        if self._trouble:
            column.addWidget(self.label(self._trouble, "error"))
        column.addLayout(self.footer(tr("common.save"), self._save, self.cancel_button()))

    def follow_bots(self) -> None:
        """Rebuilds the panel if the list of bots has changed. Plugins load in the background, and may arrive late."""
        if list(self._bots()) != self._listed:
            self._listed = list(self._bots())
            self.rebuild()

    def use_photo(self, path: Path) -> None:
        read_photos([path], self._open_panel, self._use_read)

    def _use_read(self, read: Read) -> None:
        if isinstance(photo := read[0], PhotoError):
            self._trouble = photo_failure(photo)
        else:
            self._edit.crop, self._trouble = Crop.of(photo), ""
        self.rebuild()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if file_dialogs.local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.use_photo(file_dialogs.local_files(event.mimeData())[0])

    def _bot_list(self) -> QComboBox:
        edit, is_human = self._edit, self._edit.player.is_person
        names: dict[str | None, str] = {None: tr("player.myself")} if is_human else {}
        for bot, choice in bot_choices(self._bots(), self.deck).items():
            names[bot] = tr("player.for_me", name=choice) if is_human else choice
        names.setdefault(edit.player.bot, tr("player.bot_missing", name=edit.player.bot))
        box = self.drop_down(
            "bot", names, edit.player.bot, self._choose_bot, barred=unfit_bots(self._bots(), self.deck)
        )
        if self.keeps_opponents and not is_human:
            box.setEnabled(False)
            box.setToolTip(tr("tour.fixed_seats"))
        return box

    def _choose_bot(self, bot_id: str | None) -> None:
        """Gives the player that bot. In a computer's seat it brings another opponent, with their own name and face."""
        edit, first = self._edit, self._seated[self._seat]
        if edit.player.is_person or bot_id is None:
            edit.player = replace(edit.player, bot=bot_id)
        else:
            others = [other.player for other in self._edits if other is not edit]
            # Those who sit elsewhere now cannot move here in the same step.
            others += [player for player in self._seated if player is not first and player.bot == bot_id]
            opponent = self._roster.opponent(bot_id, others, [first.id])
            is_retyped = edit.typed != (edit.player.name or "")
            edit.player, edit.typed = opponent, edit.typed if is_retyped else opponent.name or ""
        self.rebuild()

    def _tab_names(self) -> dict[int, str]:
        metrics = QFontMetrics(look.font(self.px(14)))
        names = [player_name(replace(edit.player, name=inputs.tidy_name(edit.typed))) for edit in self._edits]
        width = self.px(464 / len(names)) - self.px(10) if len(names) > 4 else self.px(464 / 4)
        return {seat: metrics.elidedText(name, Qt.TextElideMode.ElideRight, width) for seat, name in enumerate(names)}

    def _portrait(self) -> QVBoxLayout:
        column = QVBoxLayout()
        column.setSpacing(self.px(8))
        if crop := self._edit.crop:
            cropper, slider = Cropper(crop, self.px(_PORTRAIT)), QSlider(Qt.Orientation.Horizontal)
            slider.setObjectName("zoom")
            slider.setAccessibleName(tr("player.zoom"))
            slider.setRange(100, round(100 * MAX_ZOOM))
            slider.setSingleStep(10)
            slider.setValue(round(100 * crop.zoom))
            slider.valueChanged.connect(lambda value: cropper.zoom_to(value / 100))
            cropper.zoomed.connect(lambda zoom: slider.setValue(round(100 * zoom)))
            column.addWidget(cropper)
            column.addWidget(slider)
        else:
            column.addWidget(Canvas(_PORTRAIT, _PORTRAIT, self.scale, self._draw_portrait))
        return column

    def _draw_portrait(self, painter: QPainter) -> None:
        look.draw_portrait(painter, QRectF(3, 3, _PORTRAIT - 6, _PORTRAIT - 6), self._edit.player, self._catalogue)

    def _switch_to(self, seat: int) -> None:
        self._seat, self._trouble = seat, ""
        self.rebuild()

    def _wear(self, avatar: str) -> None:
        edit = self._edit
        edit.player, edit.crop, self._trouble = replace(edit.player, avatar=avatar, photo=None), None, ""
        self.rebuild()

    def _ask_for_photo(self) -> None:
        if files := file_dialogs.ask_for_photos():
            self.use_photo(files[0])

    def _takes_a_name(self, player: Player, others: Sequence[Player]) -> bool:
        """Says whether the player was given a new name that looks like somebody else's. The first of an id counts."""
        names = {other.id: plain_name(other) for other in reversed(others) if other.id != player.id}
        is_renamed = player.name != inputs.tidy_name(self._roster[player.id].name or "")
        return is_renamed and any(look_alike(plain_name(player), name) for name in names.values())

    def _save(self) -> None:
        edited = [edit.result() for edit in self._edits]
        for seat, player in enumerate(edited):
            if self._takes_a_name(player, [*edited, *self._roster.people]):
                self._seat, self._trouble = seat, tr("designer.name_taken")
                self.rebuild()
                return

        def save() -> None:
            self.dismiss()
            self._saved(edited)

        losing = [one for one in edited if self._roster[one.id].photo not in (None, one.photo)]
        if losing:
            title = tr("ask.photo_title", name=tr("how.comma").join(map(player_name, losing)))
            self._open_panel(confirmation(title, tr("ask.photo_text"), tr("ask.remove_photo"), save))
        else:
            save()
