from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF

from tests.matches import plan
from tests.samples import BO, KAI, LAN, LINES, MEI
from tests.ui.story import show_round
from thirteen_qt.career.characters import characters
from thirteen_qt.match.moods import Chatter, Mood, Remark
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.language import LANGUAGES, phrases
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.showdown.scenery import RowTag

HOME_RUN = ((BO, MEI, LAN, KAI), preset("taiwan"))


def test_no_face_line_or_score_tells_a_result_before_its_cards_do(table):
    show_round(table, *HOME_RUN)
    scene, hands, reacted = table.table, table.stage.crew.cards, set()
    while not table.stage.is_over:
        tags = [item for item in scene.items() if isinstance(item, RowTag)]
        is_all_shown = all(item.card for hand in hands for item in hand)
        assert (scene.reactions.bubble, scene.purse.isVisible(), table.stage.announcement) == (None, False, "")
        assert is_all_shown or not any(seat.mood for seat in scene.seats)
        assert all(hand[0].card for hand in hands) or not any(seat.score for seat in scene.seats)
        assert all(tag.made for tag in tags if tag.mood)
        reacted |= {tag.mood for tag in tags}
        scene.animator.advance(50)
    scene.settle()
    assert reacted == {None, *Mood}
    assert [seat.mood for seat in scene.seats] == [Mood.DISMAYED, Mood.PLEASED, Mood.DISMAYED, Mood.DISMAYED]
    assert table.stage.announcement.endswith("Tangyuan says: All three? Is that allowed?")


def test_the_next_deal_clears_faces_and_lines(table):
    show_round(table, *HOME_RUN)
    table.keys("Return")
    assert table.table.reactions.bubble.isVisible()
    table.keys("Return")
    assert (table.table.reactions.bubble, [seat.mood for seat in table.table.seats]) == (None, [None] * 4)


def test_lines_are_switched_off_and_faces_still_react(table):
    show_round(table, *HOME_RUN)
    table.keys("Return", "Ctrl+,")
    table.press("lines:False")
    assert not table.table.reactions.bubble.isVisible()
    assert "says" not in table.stage.announcement
    assert table.table.seats[1].mood is Mood.PLEASED


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_line_finds_room_at_every_seat(launch, monkeypatch, language, players):
    table, said = launch(7, language), phrases(language)
    table.game.settings.prefer(text_size="larger")
    table.window.resize(1050, 700)
    for seat in range(1, players):
        for occasion in ("on_round", "on_match"):
            monkeypatch.setattr(Chatter, occasion, lambda *_, seat=seat: Remark(seat, "won1"))
        table.game.matches.start(plan(players=players, rounds=1), 7)
        table.keys("A", "Return")
        for _ in ("the verdict", "the finale"):
            table.keys("Return")
            table.settle()
            reactions = table.table.reactions
            for text in (said[f"says-{speaker}.{line}"] for speaker in characters() for line in LINES):
                reactions.bubble.change(text=text)
                reactions.bubble.find_room(reactions.room, reactions.taken())
                assert reactions.bubble.isVisible(), (type(table.stage), seat, text)


def test_every_avatar_shows_both_moods_and_so_does_a_photo(table):
    def drawn(player, mood):
        image = blank(44, 44)
        with painting(image) as painter:
            look.draw_portrait(painter, QRectF(2, 2, 40, 40), player, table.table.catalogue, mood=mood)
        return bytes(image.constBits())

    avatars, person = table.table.catalogue.all(Avatar), table.table.seats[0].player
    assert [avatar.id for avatar in avatars if not (avatar.pleased and avatar.dismayed)] == []
    photo = b"P1 2 2 0 1 1 0\n"
    for player in (replace(person, photo=photo), *(replace(person, avatar=avatar.id) for avatar in avatars)):
        assert len({drawn(player, mood) for mood in (None, *Mood)}) == 3
