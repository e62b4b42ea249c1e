import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.matches import plan, play_round
from tests.samples import NATURAL_DEAL
from thirteen_qt.career.purse import CannotBuyError, Purse, Ware
from thirteen_qt.cli.main import main
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Row
from thirteen_qt.match.commands import Confirm, MoveCards, TakeHint
from thirteen_qt.match.events import RoundScored
from thirteen_qt.match.players import Player
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store import schema
from thirteen_qt.store import store as store_module
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.matches import SavedMatches, load_match
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file


def files_in(home):
    return {file.name: file.read_bytes() for file in home.iterdir() if file.is_file()}


def load_dump(name):
    save_file().parent.mkdir()
    with closing(sqlite3.connect(save_file())) as db:
        db.executescript(Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8"))


def trouble_of(step):
    with pytest.raises(StoreError) as caught:
        step()
    return caught.value.trouble


def test_everything_is_there_after_reopening(store, matches, plugins):
    player = Player(1, "<b>阿明 & 🐱</b>'); DROP TABLE players;--", "builtin/owl", None, b"\x89PNG")
    store.save_players(player)
    store.set_preferences(language="zh_TW")
    client = matches.start(plan(), 77)
    played = play_round(client)
    client.go_on()
    hand = client.runner.view(0).cards.hand
    client.send(MoveCards(0, Draft.dealt(hand).placed(hand[:2], Row.MIDDLE)), TakeHint(0))
    store.close()

    with closing(Store(save_file())) as again:
        assert (again.players()[1], again.preferences()) == (player, {"language": "zh_TW"})
        assert OpenMatches(again, plugins).resume().runner.match == client.runner.match
        assert (list(again.rounds()), played.deal, played.chosen) == ([played], 77, True)


def test_a_match_ends_after_its_rounds(store, matches, monkeypatch):
    monkeypatch.setattr(store_module, "_PAGE", 2)
    client = matches.start(plan(rounds=3))
    rounds = [play_round(client) for _ in range(3)]
    assert client.record.totals == tuple(map(sum, zip(*(played.totals for played in rounds), strict=True)))
    assert list(store.rounds()) == rounds
    assert [played.number for played in store.rounds(client.record.id, after=1)] == [2, 3]
    client.go_on()
    assert (client.is_over, store.open_matches()) == (True, [])


def test_a_round_cannot_be_counted_twice(store, matches):
    client = matches.start(plan())
    before, played = client.runner.match, play_round(client)
    client.send(Confirm(0, played.plays[0]))
    with pytest.raises(sqlite3.IntegrityError):
        SavedMatches(store).save(before, client.runner.match, [RoundScored(played)])
    assert (len(list(store.rounds())), store.open_matches()) == (1, [client.record])


def test_a_round_keeps_its_payments_whatever_later_code_would_make_of_it(store, matches, monkeypatch):
    played = play_round(matches.start(plan("taiwan"), NATURAL_DEAL))
    monkeypatch.setattr("thirteen_qt.core.scoring._settle", lambda *_: [])
    assert [saved.result.payments for saved in store.rounds()] == [played.payments] != [()]


def test_a_full_disk_changes_nothing_and_the_round_can_be_saved_later(store, matches):
    client = matches.start(plan(rounds=None))
    store._db.execute("PRAGMA max_page_count = 1")
    assert trouble_of(lambda: [play_round(client) for _ in range(100)]) is Trouble.DISK_FULL
    assert load_match(store, client.record.id) == client.runner.match
    store._db.execute("PRAGMA max_page_count = 1000")
    play_round(client)
    assert len(list(store.rounds())) == client.record.played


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


def test_a_mangled_row_is_damage_and_a_mangled_draft_is_only_dealt_again(store, matches):
    client = matches.start(plan(), 1)
    store._db.execute("""UPDATE open_rounds SET round = replace(round, '"draft": ""', '"draft": "As As | x"')""")
    assert load_match(store, 1) == client.runner.match
    store._db.execute("UPDATE matches SET standings = '[1'")
    assert trouble_of(store.open_matches) is Trouble.DAMAGED


@pytest.mark.parametrize("stored", ['{"deal": -1, "chosen": 0, "hands": {}}', "[]", "x", '{"deal": 1e999}', "null"])
def test_an_open_round_that_makes_no_sense_is_dealt_anew(store, matches, stored):
    matches.start(plan())
    store._db.execute("UPDATE open_rounds SET round = ?", (stored,))
    matches.use(store)
    assert len(matches.resume().runner.view(0).cards.hand) == 13


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE matches SET played = 9",
        "UPDATE matches SET standings = '[[1, 0, 1], [1, 0, 1], [3, 0, 1], [4, 0, 1]]'",
        "UPDATE matches SET standings = '[[1, 1, 1], [2, 0, 1], [3, 0, 1], [4, 0, 1]]'",
        "UPDATE rounds SET deal = -1",
        "UPDATE rounds SET source = 'found'",
        "UPDATE rounds SET payments = '0,9,1,row,,'",
        "UPDATE rounds SET finished = 'never'",
        "UPDATE rounds SET seatings = '[1, 2, 3, 4]'",
        "DROP TABLE open_rounds",
    ],
)
def test_a_row_that_the_game_never_wrote_is_named_as_damage(store, matches, change):
    play_round(matches.start(plan()))
    store._db.executescript(change)
    assert trouble_of(lambda: load_match(store, 1)) is Trouble.DAMAGED


def test_a_seat_whose_player_is_unknown_is_a_person_with_no_name(store, matches):
    matches.start(plan())
    store._db.executescript("UPDATE matches SET standings = replace(standings, '[4, ', '[99, ')")
    matches.use(store)
    assert (play_round(matches.resume()).players, matches.setup.roster[99].name) == ((1, 2, 3, 99), None)


def test_a_fault_in_the_game_is_not_damage_and_changes_nothing(store):
    with pytest.raises(KeyError), store.transaction():
        store.set_preferences(speed="fast")
        raise KeyError("a fault in the game")
    assert store.preferences() == {}


def test_junk_in_the_lock_file_is_no_trouble(store):
    store.set_preferences(speed="fast")
    store.close()
    save_file().with_suffix(".lock").write_bytes(b"junk" * 999)
    with closing(Store(save_file())) as again:
        assert again.preferences() == {"speed": "fast"}
        assert trouble_of(lambda: Store(save_file())) is Trouble.IN_USE


@pytest.mark.parametrize("read_only", [False, True])
def test_a_save_of_zero_bytes_is_a_loss_and_not_a_first_launch(home, read_only):
    home.mkdir()
    save_file().touch()
    assert trouble_of(lambda: Store(save_file(), read_only=read_only)) is Trouble.EMPTY
    assert save_file().read_bytes() == b""


def test_a_reader_leaves_a_killed_games_journal_alone_and_sees_what_was_committed(store, home):
    store.set_preferences(note="committed")
    store.close()
    code = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA cache_size = 1');"
        "rows = [('note', '0'), *((n, '0' * 999) for n in range(999))];"
        "db.executemany('REPLACE INTO preferences VALUES (?, ?)', rows); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", code, save_file()], check=True)
    before = files_in(home)
    with closing(Store(save_file(), read_only=True)) as reader:
        assert reader.preferences() == {"note": "committed"}
    assert files_in(home) == before
    assert "thirteen.sqlite3-journal" in before


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert trouble_of(lambda: Store(tmp_path / "file" / "save.sqlite3")) is Trouble.UNREACHABLE


def test_an_upgrade_keeps_a_copy_and_a_failed_one_changes_nothing(store, monkeypatch, home):
    store.set_preferences(speed="fast")
    store.close()
    current = schema.MIGRATIONS
    before = save_file().read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*current, "DELETE FROM preferences; NONSENSE;"))
    with pytest.raises(sqlite3.OperationalError):
        Store(save_file())
    assert save_file().read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", (*current, "CREATE TABLE more (x);"))
    with closing(Store(save_file())) as upgraded:
        assert upgraded.preferences() == {"speed": "fast"}
    assert (home / f"thirteen-format-{len(current)}.sqlite3").exists()


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_save_of_every_format_opens_whole(version, plugins):
    """Each format needs a dump beside this file, and a released dump never changes."""
    load_dump(f"format-{version}")
    with closing(Store(save_file())) as store:
        view = OpenMatches(store, plugins).resume().runner.view(0)
        assert (store.players()[1].name, store.preferences()["language"]) == ("阿明", "zh_TW")
        assert [played.totals == played.result.totals for played in store.rounds()] == [True, True]
        assert store.purse(1).bought == {Ware("suits", "builtin/gem")}
        assert store.favourites(1) == {"夜": {"pictures": "builtin/cats"}}
        assert (view.record.played, len(view.hand.draft.rows[Row.BACK])) == (2, 2)
        assert Statistics(store).album("person:1") == {"middle/full_house": 1}
        assert store._db.execute("SELECT count(*) FROM rounds WHERE payments IS NULL").fetchone() == (0,)


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_reader_never_writes_to_a_save_of_any_format(version, home, tmp_path):
    load_dump(f"format-{version}")
    before = files_in(home)
    for command in (["history"], ["list"], ["backup", str(tmp_path / "b.zip")]):
        assert main(command) == 0
    assert files_in(home) == before
    with closing(Store(save_file(), read_only=True)) as reader:
        assert [played.totals == played.result.totals for played in reader.rounds()] == [True, True]
        assert trouble_of(lambda: reader.set_preferences(speed="fast")) is Trouble.READ_ONLY


def test_a_familys_save_of_format_2_keeps_its_turns_its_names_and_its_real_cards(plugins):
    load_dump("format-2-family")
    with closing(Store(save_file())) as store:
        matches, rounds = OpenMatches(store, plugins), list(store.rounds())
        real, shared = (matches.resume(match.id) for match in store.open_matches())
        assert [player.name for player in map(matches.setup.roster.__getitem__, shared.record.player_ids)] == [
            None,
            "阿嬤",
            "Uncle",
            None,
        ]
        assert (
            shared.runner.view(1).ready,
            shared.runner.view(1).hand.hinted,
            len(shared.runner.view(1).hand.draft.rows[Row.BACK]),
        ) == (
            {0},
            True,
            3,
        )
        assert [str(card) for card in real.runner.view(None).entry.cards.used] == ["As", "Kd"]
        assert [(one.real_cards, one.seatings[0].repeated) for one in rounds] == [
            (False, False),
            (False, True),
            (True, False),
        ]
        for is_real, played in ((False, rounds[0]), (True, rounds[2])):
            record = Statistics(store, RoundFilter(real_cards=is_real))
            assert record.tallies() == Statistics(store, RoundFilter(real_cards=is_real, since="2000")).tallies()
            assert record.career("person:1").points == [played.totals[0]]
        assert Statistics(store).mistakes("person:1", 0.15, 9) == [rounds[0]]
        assert Statistics(store).rounds_with("person:1", "back/straight_flush", 0, 9) == [rounds[2]]


def test_the_purse_gains_what_is_won_never_drops_and_ignores_a_chosen_deal(store, matches, dealer):
    client = matches.start(plan(rounds=None), 1)
    assert play_round(client).totals[0] > 0
    assert store.purse(1) == Purse(0)
    scores, dealer.coming = [], list(range(2, 14))
    for _ in range(12):
        scores.append(play_round(client).totals[0])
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


def test_a_write_is_flushed_through_a_macs_drive_cache(store):
    with store.transaction() as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
