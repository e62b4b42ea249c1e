import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from thirteen_qt.career.purse import CannotBuyError, Purse, Ware
from thirteen_qt.core.setting import Row
from thirteen_qt.match.records import MatchPlan, OpenHand, Player
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.runner import Match
from thirteen_qt.store import schema
from thirteen_qt.store import store as store_module
from thirteen_qt.store.database import StoreError, Trouble
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file

PLAN = MatchPlan(preset("classic"), 4, 3)


@pytest.fixture
def store():
    with closing(Store(save_file())) as opened:
        yield opened


def play_round(match):
    if match.hand is None:
        match.deal()
    return match.finish_round(match.suggestions.result()[0].setting)


def trouble_of(step):
    with pytest.raises(StoreError) as caught:
        step()
    return caught.value.trouble


def test_everything_is_there_after_reopening(store, plugins):
    player = Player(1, "<b>阿明 & 🐱</b>'); DROP TABLE players;--", "builtin/owl", None, b"\x89PNG")
    store.save_players(player)
    store.set_preferences(language="zh_TW")
    match = Match.start(store, plugins.bot, PLAN, deal=77)
    result = play_round(match)
    match.deal()
    draft = match.draft().placed(match.view().hand[:2], Row.MIDDLE)
    match.save_draft(draft)
    store.close()

    with closing(Store(save_file())) as again:
        resumed = Match(again, plugins.bot, again.open_matches()[0])
        assert (again.players(), again.preferences()) == ({1: player}, {"language": "zh_TW"})
        assert (resumed.record, resumed.draft()) == (match.record, draft)
        assert [(played.deal, played.chosen, played.result) for played in again.rounds()] == [(77, True, result)]


def test_a_match_ends_after_its_rounds(store, plugins, monkeypatch):
    monkeypatch.setattr(store_module, "_PAGE", 2)
    match = Match.start(store, plugins.bot, PLAN)
    results = [play_round(match) for _ in range(3)]
    assert match.record.is_complete
    assert match.record.totals == tuple(map(sum, zip(*(result.totals for result in results), strict=True)))
    assert [played.result for played in store.rounds()] == results
    assert [played.number for played in match.last_rounds(2)] == [2, 3]
    with pytest.raises(RuntimeError):
        match.deal()


def test_a_round_cannot_be_counted_twice(store, plugins):
    match = Match.start(store, plugins.bot, PLAN)
    before, hand, result = match.record, match.hand, play_round(match)
    trouble_of(lambda: store.finish_round(before, hand, result))
    assert (len(list(store.rounds())), store.open_matches()) == (1, [match.record])


def test_a_full_disk_changes_nothing_and_the_round_can_be_saved_later(store, plugins):
    match = Match.start(store, plugins.bot, MatchPlan(PLAN.rules, 4, None))
    store._db.execute("PRAGMA max_page_count = 1")
    assert trouble_of(lambda: [play_round(match) for _ in range(100)]) is Trouble.DISK_FULL
    assert (store.open_matches(), store.open_hand(match.record.id)) == ([match.record], match.hand)
    store._db.execute("PRAGMA max_page_count = 1000")
    play_round(match)
    assert len(list(store.rounds())) == match.record.played


def test_a_second_game_is_kept_out_until_the_first_closes(store):
    assert trouble_of(lambda: Store(save_file())) is Trouble.IN_USE
    store.close()
    Store(save_file()).close()


@pytest.mark.parametrize(
    ("script", "trouble"),
    [("PRAGMA user_version = 99", Trouble.NEWER), ("PRAGMA application_id = 1", Trouble.DAMAGED)],
)
def test_a_file_that_is_not_ours_to_write_is_left_alone(store, script, trouble):
    store._db.executescript(script)
    store.close()
    before = save_file().read_bytes()
    assert trouble_of(lambda: Store(save_file())) is trouble
    assert save_file().read_bytes() == before


def test_a_mangled_row_is_damage_and_a_mangled_draft_is_only_dealt_again(store, plugins):
    match = Match.start(store, plugins.bot, PLAN, deal=1)
    store.save_open_hand(match.record.id, OpenHand(1, True, "As As | x"))
    assert Match(store, plugins.bot, match.record).draft() == match.draft()
    store._db.execute("UPDATE matches SET totals = '[1'")
    assert trouble_of(store.open_matches) is Trouble.DAMAGED


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert trouble_of(lambda: Store(tmp_path / "file" / "save.sqlite3")) is Trouble.UNREACHABLE


def test_an_upgrade_keeps_a_copy_and_a_failed_one_changes_nothing(store, monkeypatch, home):
    store.set_preferences(speed="fast")
    store.close()
    current = schema.MIGRATIONS
    before = save_file().read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*current, "DELETE FROM preferences; NONSENSE;"))
    trouble_of(lambda: Store(save_file()))
    assert save_file().read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", (*current, "CREATE TABLE more (x);"))
    with closing(Store(save_file())) as upgraded:
        assert upgraded.preferences() == {"speed": "fast"}
    assert (home / f"thirteen-format-{len(current)}.sqlite3").exists()


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_save_of_every_format_opens_whole(version, home, plugins):
    """Each format needs a dump beside this file, and a released dump never changes."""
    home.mkdir()
    with closing(sqlite3.connect(save_file())) as db:
        db.executescript(Path(__file__).with_name(f"format-{version}.sql").read_text(encoding="utf-8"))
    with closing(Store(save_file())) as store:
        match = Match(store, plugins.bot, store.open_matches()[0])
        assert (store.players()[1].name, store.preferences()["language"]) == ("阿明", "zh_TW")
        assert [played.totals == played.result.totals for played in store.rounds()] == [True, True]
        assert store.purse(1).bought == {Ware("suits", "builtin/gem")}
        assert store.favourites(1) == {"夜": {"pictures": "builtin/cats"}}
        assert (match.record.played, len(match.draft().rows[Row.BACK])) == (2, 2)


def test_the_purse_gains_what_is_won_never_drops_and_ignores_a_chosen_deal(store, plugins):
    match = Match.start(store, plugins.bot, MatchPlan(PLAN.rules, 4, None), deal=1)
    assert play_round(match).totals[0] > 0
    assert store.purse(1) == Purse(0)
    scores = []
    for deal in range(2, 14):
        store.save_open_hand(match.record.id, OpenHand(deal))
        match = Match(store, plugins.bot, match.record)
        scores.append(play_round(match).totals[0])
        assert store.purse(1).balance == sum(score for score in scores if score > 0)
    assert min(scores) < 0 < max(scores)


def test_a_purchase_happens_once_and_wholly_or_not_at_all(store):
    koi, gem = Ware("pictures", "builtin/koi"), Ware("suits", "builtin/gem")
    store._db.executescript("INSERT INTO purses VALUES (1, 30); PRAGMA query_only = ON")
    assert trouble_of(lambda: store.buy(1, koi, 12)) is Trouble.READ_ONLY
    assert store.purse(1) == Purse(30)
    store._db.execute("PRAGMA query_only = OFF")
    store.buy(1, koi, 12)
    for ware, price in ((koi, 12), (gem, 19)):
        with pytest.raises(CannotBuyError):
            store.buy(1, ware, price)
    assert store.purse(1) == Purse(18, frozenset({koi}))
