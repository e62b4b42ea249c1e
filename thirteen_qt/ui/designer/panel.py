"""Mixes parts, unlocks them and keeps favourites. The table changes only on Apply."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QVBoxLayout

from thirteen_qt.core.cards import Card
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.outfit import WORN_KINDS, Choice, Outfit
from thirteen_qt.packs.parts import KINDS, Part
from thirteen_qt.render.cache import return_freed_memory
from thirteen_qt.render.card import card_image
from thirteen_qt.system.files import numbered_name
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name, plain_part_name
from thirteen_qt.ui.designer.gallery import Gallery, GalleryEntry
from thirteen_qt.ui.designer.own_pictures import OwnPictures
from thirteen_qt.ui.designer.preview import Preview
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.all_cards import AllCardsPanel
from thirteen_qt.ui.widgets.naming import NamingPanel
from thirteen_qt.ui.widgets.panel import Panel

FAVOURITES = "favourites"


class DesignerPanel(Panel):
    sheet_width = 888
    padding = 20
    first_focus = "gallery"

    def __init__(self, window: Window, collection: CardCollection, addons: Addons, showing: Part | None = None) -> None:
        super().__init__()
        self._window, self._collection, self._catalogue = window, collection, collection.catalogue
        self._own = OwnPictures(window, collection, addons, lambda: self.outfit, self._own_changed)
        self.choice: Choice = {**collection.choice, **({showing.kind: showing.id} if showing else {})}
        self._proposed = showing
        """The part that the game put on show. It stays in the mix only while it is looked at, or once it is owned."""
        self.tab = showing.kind if showing else WORN_KINDS[0]
        self._locked_at_first = set(filter(collection.price, self._catalogue.all(Part)))
        self._buttons: dict[str, QPushButton] = {}
        addons.changed.connect(self._show)
        self.closed.connect(return_freed_memory)

    @property
    def outfit(self) -> Outfit:
        return Outfit.of(self.choice, self._catalogue)

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(9))
        self._purse, self._status = self.label("", "heading", wrap=False), self.label("", "note")
        column.addLayout(self.line(self.label(tr("designer.title"), "title", wrap=False), None, self._purse))
        tabs = {tab: tr(f"kind.{tab}") for tab in (*WORN_KINDS, FAVOURITES)}
        column.addLayout(self.choices("tab", tabs, self.tab, self._open_tab))

        speed = self._window.table.animator.speed
        self.preview = Preview(self.outfit, self.scale, speed, bare_at_first=not self._buttons)
        self.preview.card_clicked.connect(self._view_large)
        self.preview.cloth.sounded.connect(self._window.table.sounded)
        self.gallery = Gallery(self.scale, self.preview.warm_up)
        self.gallery.if_empty = tr("designer.no_favourites")
        self.gallery.setFixedHeight(self.px(366))
        self.gallery.picked.connect(self._pick)
        self.gallery.itemClicked.connect(self._replay)
        left, right = QVBoxLayout(), QVBoxLayout()
        left.addWidget(self.gallery)
        left.addStretch()
        left.addLayout(self.line(*self._small_buttons(self._gallery_commands()), None, spacing=6))
        right.addWidget(self.preview)
        for commands in self._mix_commands():
            right.addLayout(self.line(*self._small_buttons(commands), spacing=6))
        for side in (left, right):
            side.setSpacing(self.px(6))
        column.addLayout(self.line(left, right, spacing=14))

        self._buttons["primary"] = self.button("primary", "", self._accept)
        self._buttons["without"] = self.button("without", tr("designer.without"), self._apply)
        footer = self.line(self.cancel_button(), self._buttons["without"], self._buttons["primary"])
        footer.insertWidget(0, self._status, 1)
        column.addLayout(footer)
        self._show()

    def show_parts(self, *parts: Part) -> None:
        self.choice, self.tab = {**self.choice, **{part.kind: part.id for part in parts}}, parts[0].kind
        self.rebuild()

    def make_from(self, photos: Sequence[Path]) -> None:
        self._own.make().add_files(photos)

    def offer_draft(self) -> None:
        self._own.offer_draft()

    def _gallery_commands(self) -> dict[str, tuple[str, Callable[[], object]]]:
        return {
            "make": ("plus", self._own.make),
            "edit": ("pencil", self._own.edit),
            "copy": ("copy", self._own.copy),
            "delete": ("trash", self._own.delete),
            "rename": ("pencil", self._rename_favourite),
            "forget": ("trash", self._forget_favourite),
        }

    def _mix_commands(self) -> list[dict[str, tuple[str, Callable[[], object]]]]:
        return [
            {
                "play": ("play", lambda: self.preview.play()),
                "all_cards": ("zoom", partial(self._view_large, Card.parse("Ks"))),
                "export": ("export", self._export),
            },
            {"shuffle": ("shuffle", self._shuffle), "keep": ("star", self._keep_favourite)},
        ]

    def _small_buttons(self, commands: dict[str, tuple[str, Callable[[], object]]]) -> list[QPushButton]:
        made = {name: self.small_button(name, tr(f"designer.{name}"), *command) for name, command in commands.items()}
        self._buttons |= made
        return list(made.values())

    def _show(self) -> None:
        outfit, collection, buttons = self.outfit, self._collection, self._buttons
        self.preview.cloth.show_outfit(outfit)
        if self.tab == FAVOURITES:
            entries = [
                GalleryEntry(name, None, Outfit.of(kept, self._catalogue))
                for name, kept in collection.favourites.items()
            ]
        else:
            parts = self._in_order(self._catalogue.all(KINDS[self.tab]))
            entries = [
                GalleryEntry(part_name(part), part, outfit.wearing(part), collection.price(part)) for part in parts
            ]
        worn = [place for place, entry in enumerate(entries) if entry.outfit == outfit]
        current = self.gallery.currentRow() if self.gallery.currentRow() in worn else next(iter(worn), -1)
        self.gallery.show_entries(entries, current, collection.purse.balance)

        is_own, is_favourite = self.tab == "pictures" and bool(self._own.pack), self.tab == FAVOURITES and current >= 0
        for names, shown in ((("edit", "copy", "delete"), is_own), (("rename", "forget"), is_favourite)):
            for name in names:
                buttons[name].setHidden(not shown)
        buttons["make"].setHidden(self.tab != "pictures")
        self._purse.setText(tr("designer.purse", n=collection.purse.balance))
        self._show_offer()

    def _in_order(self, parts: list[Part]) -> list[Part]:
        """Puts the parts that the player added before the first locked one.

        An unlock moves nothing while this is open.
        """
        added = [part for part in parts if part.pack != BUILT_IN]
        own = [part for part in parts if part.pack == BUILT_IN]
        first_locked = next((place for place, part in enumerate(own) if part in self._locked_at_first), len(own))
        return [*own[:first_locked], *added, *own[first_locked:]]

    def _show_offer(self) -> None:
        status, button = self._status, self._buttons["primary"]
        locked = self._first_locked()
        price = self._collection.price(locked) if locked else 0
        short = price - self._collection.purse.balance
        button.setText(tr("designer.unlock_for", n=price) if locked else tr("designer.apply"))
        button.setEnabled(short <= 0)
        self._buttons["without"].setHidden(not locked or self._owned_choice() == self._collection.choice)
        if locked:
            status.setText(
                tr(
                    "designer.short" if short > 0 else "designer.locked",
                    name=part_name(locked),
                    kind=tr(f"kind.{locked.kind}"),
                    n=short,
                )
            )
        else:
            status.setText(" · ".join(map(part_name, self.outfit.parts.values())))

    def _first_locked(self) -> Part | None:
        """Returns a part of the mix that has still to be unlocked, preferring the one on the open tab."""
        parts = sorted(self.outfit.parts.values(), key=lambda part: part.kind != self.tab)
        return next(map(self._collection.for_sale, filter(self._collection.price, parts)), None)

    def _choose(self, choice: Choice) -> None:
        before, self.choice = self.outfit.animations, choice
        self._show()
        if self.outfit.animations is not before:
            self.preview.play()

    def _open_tab(self, tab: str) -> None:
        if self._proposed and self.outfit.parts[self._proposed.kind] is self._proposed:
            self.choice = self._owned_choice()
        self._proposed = None
        self.tab = tab
        self._show()

    def _pick(self, place: int) -> None:
        entry = self.gallery.entries[place]
        part = entry.part
        self._choose({**self.choice, part.kind: part.id} if part else self._collection.favourites[entry.name])

    def _replay(self) -> None:
        if self.tab == "animations" and not self.preview.cloth.animator.is_running:
            self.preview.play()

    def _shuffle(self) -> None:
        """Chooses a random mix of the parts that the player owns, so that it can be applied."""
        choice = {}
        for kind, worn in self.outfit.parts.items():
            owned = [part for part in self._catalogue.all(KINDS[kind]) if not self._collection.price(part)]
            choice[kind] = random.choice([part for part in owned if part is not worn] or owned).id
        self._choose(choice)

    def _view_large(self, side: Card | None) -> None:
        self._window.open(AllCardsPanel(partial(card_image, self.outfit.mix), side))

    def _export(self) -> None:
        # Importing the exporters would be a fifth of the time that the designer takes to open.
        from thirteen_qt.ui.designer.exporting import ExportPanel

        self._window.open(ExportPanel(self._window, self._collection, self.outfit))

    def _own_changed(self, saved: Sequence[Part]) -> None:
        self.show_parts(*saved or [self._catalogue.get(KINDS["pictures"])])

    def _keep_favourite(self) -> None:
        taken = self._collection.favourites
        choice = {kind: part.id for kind, part in self.outfit.parts.items()}

        def keep(name: str) -> None:
            self.tab = FAVOURITES
            self._collection.set_favourite(name, choice, self.rebuild)

        suggested = numbered_name(plain_part_name(self.outfit.pictures), taken.__contains__)
        self._window.open(NamingPanel(tr("designer.name_favourite"), suggested, taken, keep))

    def _rename_favourite(self) -> None:
        collection, old = self._collection, self.gallery.entries[self.gallery.currentRow()].name

        def rename(name: str) -> None:
            if name != old:
                collection.set_favourite(
                    name, collection.favourites[old], partial(collection.set_favourite, old, None, self._show)
                )

        self._window.open(NamingPanel(tr("designer.name_favourite"), old, set(collection.favourites) - {old}, rename))

    def _forget_favourite(self) -> None:
        name = self.gallery.entries[self.gallery.currentRow()].name
        forget = partial(self._collection.set_favourite, name, None, self._show)
        title = tr("ask.favourite_title", name=isolated(name))
        self._window.confirm(title, tr("ask.favourite_text"), tr("designer.forget"), forget)

    def _owned_choice(self) -> Choice:
        """Returns the choice with each locked part replaced by the one that is in use now."""
        locked = {kind for kind, part in self.outfit.parts.items() if self._collection.price(part)}
        return {**self._collection.choice, **{kind: part for kind, part in self.choice.items() if kind not in locked}}

    def _apply(self) -> None:
        self.dismiss()
        self._collection.wear(self._owned_choice())

    def _accept(self) -> None:
        if (locked := self._first_locked()) is None:
            self._apply()
            return
        price, name = self._collection.price(locked), part_name(locked)
        text = tr("designer.confirm_text", n=price, left=self._collection.purse.balance - price)
        buy = partial(self._collection.buy, locked, partial(self._celebrate, locked))
        self._window.confirm(tr("designer.confirm_title", name=name), text, tr("designer.unlock"), buy)

    def _celebrate(self, part: Part) -> None:
        self._show()
        self.preview.announce(tr("designer.unlocked"), part_name(part))
        self.preview.cloth.sound("unlock", in_passing=False)
        self._status.setText(tr("designer.now_yours", name=part_name(part)))
