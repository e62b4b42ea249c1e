"""Puts the players of a match on the table, with their points, and the cards and the purse of whoever is nearest."""

from collections.abc import Callable
from dataclasses import replace

from thirteen_qt.career.tour import stop_of
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord, Mode, Standings
from thirteen_qt.match.state import Phase
from thirteen_qt.match.view import View
from thirteen_qt.ui.play.moment import Moment, RoundStep
from thirteen_qt.ui.shell.activity import Seats
from thirteen_qt.ui.shell.services import Services


def seat_players(services: Services, view: View, moment: Moment) -> Seats:
    """Shows each player's name and face in their place, and returns the seat of each place. Raises StoreError."""
    standings = standings_on_show(services, view.record)
    roster, screen, ids = services.saving.roster, moment.screen, moment.players_on_table(view, standings)
    as_they_played = dict(zip(view.players, roster.seated_in(view.result), strict=True)) if view.result else {}
    seated = moment.players_by_seat(view)
    seats = [seated.index(key) if key in seated else None for key in ids]
    players, is_shared_result = [], screen.is_shared and moment.step in (RoundStep.SHOWDOWN, RoundStep.FINALE)
    for key, seat in zip(ids, seats, strict=True):
        player = as_they_played.get(key) or roster[key]
        # The screen neither addresses nor coaches somebody who plays on a phone, or anybody at a shared table's result.
        is_a_guest = player.is_person and screen.is_online and (seat not in screen.seats or is_shared_result)
        players.append(replace(player, kind=Kind.GUEST) if is_a_guest else player)
    table, has_banker = services.window.table, view.banker is not None and view.banker in seats
    has_changed = [item.player.id for item in table.seats] != [player.id for player in players]
    table.seat_players(players, seats.index(view.banker) if has_banker else None)
    # Among so many who take turns, it is easy to lose track of who has had theirs.
    shows_turns = len(ids) > USUAL_PLAYERS and not screen.is_online and view.phase is Phase.SETTING
    for item, seat in zip(table.seats, seats, strict=True):
        item.change(has_had_turn=shows_turns and screen.is_shared and seat in screen.seats and seat in view.ready)
    on_the_table = set(map(standings.index_of, ids))
    absent = [score for line, score in enumerate(standings.standings) if line not in on_the_table]
    table.best_absent_points = max((score.points for score in absent), default=0)
    table.best_absent = [roster[score.player] for score in absent if score.points == table.best_absent_points]
    table.private.setVisible(not moment.is_for_the_family(view))
    if has_changed:
        table.show_scores(standings.points_of(ids))
    return seats


def standings_on_show(services: Services, record: MatchRecord) -> Standings:
    """Returns the totals of the whole evening for real cards, and those of the match for dealt ones."""
    if not (record.real_cards and record.evening):
        return record
    from thirteen_qt.store.evenings import ledger_of

    return ledger_of(services.saving.store, record.evening).of_those_who_played(record.player_ids)


def show_belongings(services: Services, show_cards_of: Callable[[int], object], view: View, moment: Moment) -> None:
    """Shows the scores, and calls `show_cards_of` for the person whose cards and purse belong on the table."""
    table, record, screen, stop = services.window.table, view.record, moment.screen, stop_of(view.record)
    standings = standings_on_show(services, record)
    table.show_scores(standings.points_of(moment.players_on_table(view, standings)))
    services.collection.lend(stop.outfit if stop else {})
    if record.real_cards:
        show_cards_of(record.player_ids[0])
    elif record.mode is not Mode.REPLAY and (not screen.is_online or screen.seats):
        show_cards_of(record.seated[moment.nearest_seat].player)
    table.purse.change(why_no_coins=_why_no_coins(view))


def _why_no_coins(view: View) -> str:
    """Returns the key of the phrase that says why this round earns no coins, or nothing if it does."""
    if view.is_chosen:
        return "tour.lesson_purse" if view.record.stop else "purse.numbered"
    return "purse.practice" if view.record.mode is Mode.PRACTICE else ""
