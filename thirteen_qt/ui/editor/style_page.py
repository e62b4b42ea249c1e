"""The editor's page for the look of the whole deck: its template, the picture that it starts from, and its colours."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy

from thirteen_qt.packs.parts import Avatar, Picture
from thirteen_qt.render.art import layer
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.studio import dealing, places
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.photos import Photo
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name
from thirteen_qt.ui.editor.page import EditorPage
from thirteen_qt.ui.editor.template_style import Style, styled, unmatched
from thirteen_qt.ui.editor.tiles import CardTile, Shelf
from thirteen_qt.ui.editor.words import place_name, template_names

_SHOWN_ON = "Kh"
_TILE_WIDTH, _STAND_IN_SIDE = 92, 320


class StylePage(EditorPage):
    def build(self) -> QLayout:
        panel = self.panel
        matching = self.controls.switch(
            "matching", tr("style.matching"), lambda: self.state.style.is_matched, self._match
        )
        choices = panel.column(
            panel.line(panel.label(tr("style.templates"), "heading", wrap=False), None, matching),
            self._templates(),
            panel.label(tr("style.bases"), "heading"),
            self._bases(),
            None,
            spacing=4,
        )
        samples = QGridLayout()
        samples.setSpacing(0)
        for number, place in enumerate((self._first_with_a_photo() or _SHOWN_ON, "back", "As", "7h")):
            tile = self.tile(place)
            tile.setEnabled(False)
            tile.setAccessibleName(place_name(place))
            tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            samples.addWidget(tile, *divmod(number, 2))
        right = panel.column(samples, panel.label(tr("style.colours"), "heading"), self._colours(), spacing=4)
        right.setStretchFactor(samples, 1)
        line = panel.line(spacing=14)
        line.addWidget(self.controls.scrolling(choices), 7)
        line.addLayout(right, 3)
        return line

    def _shelf(self, tiles: Mapping[str | None, CardTile], read: Callable[[], str | None]) -> Shelf:
        px = self.panel.px
        shelf = Shelf(list(tiles.values()), px(_TILE_WIDTH), lambda width: (width - px(12)) / ASPECT + px(27))
        self.controls.one_of(tiles, read, shelf)
        return shelf

    def _choice(self, name: str, caption: str, design: Design, place: str) -> CardTile:
        tile = CardTile(self.renderer, design, place, self.panel.scale, caption)
        tile.setObjectName(name)
        return tile

    def _templates(self) -> Shelf:
        """Makes a tile for each template, which shows it with the player's first photo."""
        state, place = self.state, self._first_with_a_photo()
        sample = replace(state.design, faces={place: state.design.face(place)} if place else {})
        if place is None:
            stand_in = layer(state.catalogue.get(Avatar).image, _STAND_IN_SIDE, _STAND_IN_SIDE)
            sample = dealing.with_photo(sample, _SHOWN_ON, Photo.of(stand_in))
        tiles = {}
        for template, name in template_names().items():
            framed = styled(sample, Style(template, is_matched=True))
            tiles[template] = self._choice(f"template:{template}", name, framed, place or _SHOWN_ON)
            tiles[template].clicked.connect(partial(self._choose_template, template))
        return self._shelf(tiles, lambda: state.style.template)

    def _bases(self) -> Shelf:
        state, tiles = self.state, {}
        for picture in (*state.bases, None):
            name, key = (part_name(picture), picture.id) if picture else (tr("style.no_base"), None)
            tiles[key] = self._choice(f"base:{key}", name, Design().on_base(picture), _SHOWN_ON)
            tiles[key].clicked.connect(partial(self._start_from, picture))
        return self._shelf(tiles, lambda: state.design.base)

    def _colours(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(self.panel.px(4))
        for number, name in enumerate(("paper", "frame", "black", "red")):
            title, (line, pair) = tr(f"style.{name}"), divmod(number, 2)
            swatch = self.controls.swatch(
                name,
                title,
                lambda name=name: getattr(self.state.design, name),  # type: ignore[misc]
                partial(self._colour, name),
                tr("style.no_frame") if name == "frame" else "",
            )
            grid.addWidget(swatch, line, 2 * pair)
            grid.addWidget(self.panel.label(title, "small"), line, 2 * pair + 1)
        return grid

    def _first_with_a_photo(self) -> str | None:
        return next((place for place in places.SIDES if self.state.design.face(place).photo), None)

    def _choose_template(self, template: str | None, _checked: bool = False) -> None:
        style = self.state.style._replace(template=template)
        self.state.restyle(styled(self.state.design, style), style)

    def _match(self, is_matched: bool) -> None:
        state = self.state
        if is_matched:
            style = state.style._replace(is_matched=True)
            state.restyle(styled(state.design, style), style)
        else:
            self._start_from(state.mix_for(state.design).picture if state.design.base else None)

    def _start_from(self, picture: Picture | None, _checked: bool = False) -> None:
        """Bases the design on that picture.

        Cards with only a template lose it, or nothing of the picture would show.
        """
        state = self.state
        state.restyle(unmatched(state.design).on_base(picture), state.style._replace(is_matched=False))

    def _colour(self, name: str, colour: str) -> None:
        design = self.state.design
        self.state.change(design.on_paper(colour) if name == "paper" else replace(design, **{name: colour}))  # type: ignore[arg-type]
