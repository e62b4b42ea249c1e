import subprocess
import sys
import threading
from dataclasses import replace
from datetime import date
from itertools import takewhile

import pytest

from tests.matches import hints_for, plan, play_round, wait_for_bots
from tests.samples import ROOT
from thirteen_qt.ai.coach import review
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.career.practice import Drill, daily_results
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.match.commands import Confirm
from thirteen_qt.match.events import RoundScored
from thirteen_qt.match.players import Kind
from thirteen_qt.plugin_api import Bot
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.runner.practice import Practice, mistakes_of
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store

FOUR_PEOPLE = """
import sys
from random import Random
from thirteen_qt.match.commands import Confirm, GoOn
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file

store, rng = Store(save_file()), Random(0)
matches = OpenMatches(store, Plugins())
people = [matches.setup.roster.add_person(name, ["builtin/cat"]).id for name in "ABCD"]
client = matches.start(matches.setup.plan_for(matches.setup.last_rules, people, [], 3))
while not client.is_over:
    for seat in rng.sample(range(4), 4):
        client.send(Confirm(seat, client.hints(client.runner.view(seat).cards).best))
    for seat in rng.sample(range(4), 4):
        client.send(GoOn(seat))
totals = tuple(map(sum, zip(*(played.totals for played in store.rounds()))))
print(client.record.played, totals == client.record.totals, store.open_matches(), "PySide6" in sys.modules)
"""


def test_four_people_play_a_whole_match_with_no_qt():
    done = subprocess.run([sys.executable, "-c", FOUR_PEOPLE], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "3 True [] False\n", done.stderr


def test_the_bots_think_at_once(store, own_plugins):
    """Each answers only once all three have been asked."""
    together, expert = threading.Barrier(3, timeout=30), own_plugins.builtin_bots["expert"]

    def arrange(view, rng):
        together.wait()
        return expert.arrange(view, rng)

    own_plugins.builtin_bots |= {bot: Bot(bot, bot, arrange) for bot in ("beginner", "casual", "regular")}
    client = OpenMatches(store, own_plugins).start(plan())
    assert (play_round(client).number, client.bot_faults) == (1, [])


def test_listeners_hear_of_a_round_only_once_it_is_on_disk(store, matches):
    def listen(happened):
        reader = Store(store.path, read_only=True)
        heard.extend((event.played, list(reader.rounds())) for event in happened if isinstance(event, RoundScored))
        reader.close()

    client, heard = matches.start(plan()), []
    client.subscribe(listen, lambda: None)
    wait_for_bots(client)
    before = client.runner.match
    store._db.execute("PRAGMA query_only = ON")
    with pytest.raises(StoreError):
        play_round(client)
    assert (client.runner.match, heard) == (before, [])
    store._db.execute("PRAGMA query_only = OFF")
    played = play_round(client)
    assert heard == [(played, [played])]


def test_a_name_and_a_photo_stay_with_the_opponent_whoever_has_its_seat(matches):
    roster = matches.setup.roster
    roster.save(replace(roster[2], name="Uncle", photo=b"PNG"))
    people = [1, *(roster.add_person(name, ["builtin/cat"]).id for name in "AB")]
    for bot, looks in (("regular", (None, None)), ("beginner", ("Uncle", b"PNG"))):
        opponent = matches.setup.roster[
            matches.setup.plan_for(preset("classic"), people, [bot], 1).participants[3].player
        ]
        assert (opponent.bot, opponent.name, opponent.photo) == (bot, *looks)


@pytest.mark.parametrize("removed", [1, 5])
def test_a_removed_person_is_not_seated_again(matches, removed):
    matches.setup.roster.add_person("Amy", ["builtin/cat"])
    played = play_round(matches.start(plan(rounds=1, people=(1, 5))))
    matches.current.go_on()
    matches.setup.roster.save(replace(matches.setup.roster[removed], removed=True))
    for again in (matches.start_again, lambda: matches.play_again(played)):
        again()
        seated = matches.current.record
        assert (removed in seated.player_ids, len(set(seated.player_ids)), len(seated.seats_of(Kind.PERSON))) == (
            False,
            4,
            1,
        )


def test_a_deal_that_is_played_again_is_left_out_of_the_statistics(store, matches):
    played = play_round(matches.start(plan()))
    counted = Statistics(store).tallies(), Statistics(store).career("person:1"), store.purse(1)
    for _ in range(2):
        matches.play_again(played)
        assert play_round(matches.current).plays == played.plays
    assert (Statistics(store).tallies(), Statistics(store).career("person:1"), store.purse(1)) == counted
    assert len(list(store.rounds())) == 3


def test_a_mistake_is_what_gave_up_the_documented_amount_under_any_rules(store, matches):
    rules, listed = preset("taiwan"), {}
    for deal in takewhile(lambda _: len(listed) < 2, range(999)):
        setting = undominated_settings(deal_hands(deal)[0], rules.ranking)[0].setting
        if 0.05 < (loss := review(setting, rules).loss) < 0.25 and (loss >= 0.15) not in listed:
            client = matches.start(plan(rules), deal)
            client.send(Confirm(0, setting))
            wait_for_bots(client)
            listed[loss >= 0.15] = client.runner.match.last
    assert (len(listed), mistakes_of(store, matches.setup.roster[1])) == (2, [listed[True]])


@pytest.mark.parametrize("stored", [5, [1], {"2026-01-01": "x"}, None])
def test_daily_results_that_make_no_sense_are_passed_over(store, matches, plugins, stored):
    store.set_preferences(**{"daily:1": stored})
    client = Practice(store, plugins.bot, matches.setup.roster[1], Drill.DAILY, preset("classic")).next_hand()
    client.send(Confirm(0, hints_for(client, 0).best))
    assert daily_results(store.preferences(), 1) == {date.today().isoformat(): 0}
