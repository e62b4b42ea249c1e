"""The shared table belongs to the family: it is alive, gives nothing away, and shows no coins and no coach."""

from tests.house_rules import FAR
from tests.ui.play.test_house_rules import tuners  # noqa: F401
from tests.ui.test_access import spoken
from tests.ui.together.guests import link_of, on_stage, together, until
from tests.ui.together.test_hosting import faces
from thirteen_qt.net.host.table import Table
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.together.showcase import cards_on_show


def test_faces_think_until_they_are_ready_and_the_art_goes_round_whatever_was_dealt(lobby, phone):
    mei, _ = phone(link_of(lobby), "Mei"), phone(link_of(lobby), "Bo")
    lobby.press("primary")
    stage = on_stage(lobby, "WatchingStage")
    mei.play()
    until(lambda: stage.places[0].is_ready)
    assert [tile.thought.isVisible() for tile in stage.places[:2]] == [False, True]
    assert stage.pulse.isActive() and stage.code.isVisible() and stage.code.link == link_of(lobby)
    stage.pulse.stop()
    said, shown, thoughts = stage.announcement, [stage.art.card], set()
    for _ in range(27):
        stage.pulse.timeout.emit()
        lobby.table.animator.finish()
        shown.append(stage.art.card)
        thoughts.add(stage.places[1].thought.beat)
    assert list(dict.fromkeys(shown)) == cards_on_show(lobby.table.art.mix.picture)[:4] and len(thoughts) == 27
    assert (faces(lobby), stage.announcement.partition("Bo")[0]) == (set(), said.partition("Bo")[0])


def test_nothing_ticks_with_no_motion(lobby, phone):
    phone(link_of(lobby), "Mei")
    lobby.press("primary")
    stage = on_stage(lobby, "WatchingStage")
    lobby.game.settings.prefer(speed="none")
    assert not stage.pulse.isActive() and stage.places[0].thought.isVisible()


def test_a_screen_of_ones_own_keeps_its_purse_and_coach_and_waits_without_ticking(lobby, phone):
    mei = phone(link_of(lobby), "Mei")
    lobby.press("screen:True")
    lobby.press("primary")
    on_stage(lobby, "ArrangingStage")
    lobby.keys("A", "Return")
    mei.play()
    assert Action.REVIEW in on_stage(lobby, "ShowdownStage").buttons and lobby.table.purse.isVisible()
    lobby.keys("Return")
    stage = on_stage(lobby, "WatchingStage")
    assert not (stage.pulse.isActive() or stage.code.isVisible())


def test_the_shared_table_shows_no_coins_and_no_coach_to_somebody_who_plays_there(lobby, phone):
    mei, host = phone(link_of(lobby), "Mei"), together(lobby).hosting
    host.controls.add_person(1)
    lobby.choose("rounds", "2 rounds")
    lobby.press("primary")
    for number in (1, 2):
        on_stage(lobby, "CoverStage")
        lobby.keys("Return", "A", "Return")
        waiting = on_stage(lobby, "WatchingStage")
        assert waiting.news.spoken.startswith("Round 1. ") == (number == 2)
        mei.play(number)
        showdown = on_stage(lobby, "ShowdownStage")
        assert Action.REVIEW not in showdown.buttons and showdown.you is None and not lobby.table.purse.isVisible()
        lobby.keys("Return")
        mei.go_on(number)
    finale = on_stage(lobby, "FinaleStage")
    assert not (finale.prize or finale.shares or finale.is_lost or lobby.table.purse.isVisible())
    assert not any("coin" in words for words in spoken(lobby)[0])


def test_the_shared_table_names_its_rules_and_not_the_tuning(tuners, lobby, phone):  # noqa: F811
    together(lobby).use_rules(FAR)
    phone(link_of(lobby), "Mei")
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    lobby.game.presenter.show_status()
    assert (lobby.game.presenter.tuner.percent, lobby.table.bar.buttons[Action.SCORES].note) == (40, rules_name(FAR))


def test_the_waiting_table_reads_the_seats_once_however_many_there_are(lobby, phone, monkeypatch):
    """Reading them anew for each seat held the window up whenever a table of eight was dealt."""
    lobby.press("players:8")
    phone(link_of(lobby), "Mei")
    lobby.press("primary")
    stage, readings, read = on_stage(lobby, "WatchingStage"), [], Table.seats.fget
    monkeypatch.setattr(Table, "seats", property(lambda table: readings.append(table) or read(table)))
    stage.show({})
    assert len(readings) == 1


def test_whoever_sits_out_is_on_the_bench_with_their_turn_and_keeps_the_crown(lobby, phone):
    lobby.press("players:2")
    phones = [phone(link_of(lobby), name, watch=True) for name in ("Mei", "Bo")]
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    phones += [phone(link_of(lobby), name, watch=True) for name in ("Lan", "Kai")]
    until(lambda: len(lobby.stage.bench.onlookers) == 2)
    assert lobby.stage.bench.isVisible() and all(one.is_next for one in lobby.stage.bench.onlookers)
    assert "Lan, 0 points. Plays next." in lobby.stage.bench.spoken
    for one in phones[:2]:
        one.play()
    on_stage(lobby, "ShowdownStage")
    lobby.keys("Return")
    stage, (played,) = on_stage(lobby, "WatchingStage"), lobby.game.saving.store.rounds()
    best = max(played.totals)
    bench = {one.player.name: (one.points, one.is_leading) for one in stage.bench.onlookers}
    assert bench == {name: (won, won == best > 0) for name, won in zip(("Mei", "Bo"), played.totals, strict=True)}
    assert not any(seat.leading for seat in lobby.table.seats)
