"""Every act that destroys or ends something asks first, and neither Enter nor a double click agrees to it.

Each act prepares the game, and returns a function that starts the act and one that says whether nothing is lost yet.
"""

from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.designs import of_every_kind
from tests.photos import encoded, halves
from tests.sample_cards import loose
from tests.sample_packs import files, write_folder
from tests.ui.designer.test_designer import give_coins
from tests.ui.driver import LEFT, NO_KEYS, drop
from thirteen_qt.career.tour import stops
from thirteen_qt.core.cards import Card
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.house_rules import named_copy
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.tour import Tour
from thirteen_qt.store import backup
from thirteen_qt.studio import own_pack
from thirteen_qt.studio.drafts import DraftWriter, drafts
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.system.steps import run_through
from thirteen_qt.ui.plugins.deck_panel import DeckPanel
from thirteen_qt.ui.widgets.message import MessagePanel


def store_of(table):
    return table.game.saving.store


def is_still_open(table):
    match_id = table.match.record.id
    return lambda: match_id in [match.id for match in store_of(table).open_matches()]


def end_the_match(table, folder):
    table.keys("A", "Return")
    return partial(table.keys, "Ctrl+E"), is_still_open(table)


def start_a_new_match(table, folder):
    table.keys("A", "Return", "Ctrl+N")
    return partial(table.keys, "Return"), is_still_open(table)


def start_a_quick_match_over_a_half_set_hand(table, folder):
    table.click("Ah", "Ad", Row.MIDDLE)
    is_kept = is_still_open(table)
    table.keys("Home")
    table.settle()
    return lambda: table.click(table.stage.tiles["quick_match"]), is_kept


def start_a_stop_over(table, folder):
    Tour(store_of(table), table.game.matches, 1).start(stops()[0])
    table.settle()
    table.keys("A", "Ctrl+J")
    return partial(table.press, "anew"), is_still_open(table)


def remove_a_person(table, folder):
    table.add_people("Mei")
    table.keys("Ctrl+L", "Down")
    return partial(table.press, "remove"), lambda: len(table.game.saving.roster.people) == 2


def give_up_a_photo(table, folder):
    roster = table.game.saving.roster
    roster.save(replace(roster[1], photo=encoded(halves(), "PNG")))
    table.keys("F2")
    table.press("avatar:builtin/frog")
    return partial(table.keys, "Return"), lambda: bool(table.game.saving.roster[1].photo)


def cancel_a_framed_photo(table, folder):
    (folder / "me.jpg").write_bytes(encoded(halves()))
    table.keys("F2")
    (panel := table.panel).use_photo(folder / "me.jpg")
    table.wait_for_work()
    return partial(table.keys, "Esc"), lambda: panel in table.window.panels


def delete_house_rules(table, folder):
    store_of(table).save_rules(rules := named_copy(preset("taiwan"), "Ours"))
    table.keys("Ctrl+G")
    table.panel.show_rules(rules)
    return partial(table.press, "delete"), lambda: bool(store_of(table).own_rules())


def leave_edited_rules(table, folder):
    table.keys("Ctrl+G")
    table.press("copy")
    table.type("name", "Ours")
    panel = table.panel
    return partial(table.press, "cancel"), lambda: panel in table.window.panels


def quit_with_edited_rules(table, folder):
    leave_edited_rules(table, folder)
    return table.window.close, table.window.isVisible


def remove_a_favourite(table, folder):
    table.keys("Ctrl+D")
    table.press("keep")
    table.keys("Return")
    return partial(table.press, "forget"), lambda: bool(store_of(table).favourites(1))


def spend_coins(table, folder):
    give_coins(table, 99)
    table.keys("U")
    return partial(table.press, "primary"), lambda: store_of(table).purse(1).balance == 99


def delete_a_deck(table, folder):
    pack = own_pack.save_design(of_every_kind(), plugins_folder() / "own-1", "own-1")
    table.keys("Ctrl+D")
    table.panel.show_parts(*pack.parts[:1])
    return partial(table.press, "delete"), pack.folder.exists


def discard_a_draft(table, folder):
    keeper = DraftWriter("own-1", plugins_folder() / "own-1")
    keeper.keep(of_every_kind())
    keeper.close(discard=False)

    def discard():
        table.window.close_panels()
        table.keys("Ctrl+D")
        table.press("answer:0")

    return discard, lambda: bool(drafts())


def leave_an_edited_deck(table, folder):
    table.keys("Ctrl+D")
    table.press("make")
    panel = table.panel
    panel.state.change(replace(panel.state.design, name="Ours"))
    return partial(table.press, "cancel"), lambda: panel in table.window.panels


def cancel_cards_that_were_sorted_by_hand(table, folder):
    drop(table, write_folder(folder / "cards", loose()))
    table.wait_for_work()
    panel = table.panel
    assert isinstance(panel, DeckPanel)
    panel.shown.exchange(Card.parse("As"), Card.parse("2s"))
    return partial(table.keys, "Esc"), lambda: panel in table.window.panels


def remove_a_pack(table, folder):
    pack = write_folder(plugins_folder() / "mine", files())
    table.game.addons.installed.scan()
    table.keys("Ctrl+P")
    while not table.panel.named("remove"):
        QTest.qWait(10)
    return partial(table.press, "remove"), pack.exists


def restore_a_backup(table, folder):
    run_through(backup.back_up(store_of(table), folder / "old.zip"))
    store_of(table).set_preferences(note="new")

    def restore():
        drop(table, folder / "old.zip")
        table.wait_for_work()

    return restore, lambda: "note" in store_of(table).preferences()


ACTS = [
    *(end_the_match, start_a_new_match, start_a_quick_match_over_a_half_set_hand, start_a_stop_over),
    *(remove_a_person, give_up_a_photo, cancel_a_framed_photo),
    *(delete_house_rules, leave_edited_rules, quit_with_edited_rules),
    *(remove_a_favourite, spend_coins, delete_a_deck, discard_a_draft, leave_an_edited_deck),
    *(cancel_cards_that_were_sorted_by_hand, remove_a_pack, restore_a_backup),
]


@pytest.mark.parametrize("act", ACTS)
def test_it_asks_first_and_only_its_own_button_agrees(table, tmp_path, act):
    start, is_kept = act(table, tmp_path)
    for key in ("Return", "Space", "Esc"):
        start()
        assert is_kept()
        question = table.panel
        assert isinstance(question, MessagePanel)
        table.keys(key)
        table.wait_for_work()
        assert (question in table.window.panels, is_kept()) == (False, True), key
    start()
    table.press("answer:0")
    table.wait_for_work()
    assert not is_kept()


def test_a_new_match_does_not_ask_about_one_that_has_only_been_dealt(table):
    is_kept = is_still_open(table)
    table.keys("Ctrl+N", "Return")
    assert (table.window.panels, is_kept()) == ([], False)


def test_the_second_half_of_a_double_click_presses_nothing_in_the_panel_that_the_first_opened(table):
    def ask():
        table.window.confirm("Delete it?", "It is gone for good.", "Delete", lambda: deleted.append(True))
        QApplication.processEvents()
        return table.panel.named("answer:0").mapTo(table.window, QPoint(9, 9))

    deleted = []
    point = ask()
    table.keys("Esc")
    # A button that lies just where the question's Delete will be.
    table.window.ask("Delete it?", "It is gone for good.", {"Delete": ask, "Cancel": None})
    QApplication.processEvents()
    QTest.mouseDClick(table.window.windowHandle(), LEFT, NO_KEYS, point)
    assert (deleted, len(table.window.panels)) == ([], 1)
    table.press("answer:0")
    assert deleted == [True]
