"""Opens the tour's map, and the stars at the end of a stop. Either may raise StoreError."""

from collections.abc import Callable
from functools import partial

from thirteen_qt.career.stars import TRAVELLER
from thirteen_qt.career.tour import Stop, stop_of
from thirteen_qt.runner.tour import Tour
from thirteen_qt.text.language import tr
from thirteen_qt.text.tour import localised
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.tour.panel import TourPanel
from thirteen_qt.ui.tour.result import StarsPanel


def open_map(services: Services, shown: Stop | None = None) -> None:
    """Opens the map for the person whose cards are on the table, at the stop `shown` if one is given."""
    person = services.saving.roster[services.collection.owner]
    person = services.matches.setup.last_people[0] if person.removed or not person.is_person else person
    tour = Tour(services.saving.store, services.matches, person.id)
    play, start = (
        _saved(services, go) for go in (partial(_begin, services, tour.play), partial(_start, services, tour))
    )
    services.window.open(TourPanel(tour, person, services.collection, shown, play, start))


def show_stars(services: Services) -> None:
    """Shows the stars of the stop whose match has just ended on the table."""
    client, window = services.matches.current, services.window
    if client is None or window.panels or (stop := stop_of(client.record)) is None:
        return
    tour = Tour(services.saving.store, services.matches, client.record.seated[TRAVELLER].player)
    start, show_map = (
        _saved(services, partial(_start, services, tour)),
        _saved(services, partial(open_map, services)),
    )
    panel = StarsPanel(tour, stop, client.record, window.table, start, show_map)
    window.open(panel)
    panel.pop_stars()


def _start(services: Services, tour: Tour, stop: Stop) -> None:
    """Starts the stop anew. If that gives up a match of the tour which has begun, the player is asked."""
    if left := tour.stop_at_stake:
        start = partial(services.saving.attempt, partial(_begin, services, tour.start, stop))
        title = tr("ask.stop_title", name=localised(left.name))
        services.window.confirm(title, tr("ask.stop_text"), tr("ask.give_up"), start)
    else:
        _begin(services, tour.start, stop)


def _begin(services: Services, go: Callable[[Stop], object], stop: Stop) -> None:
    """Closes the map, and any panel that it was opened from, and goes to the stop."""
    services.window.close_panels()
    go(stop)


def _saved(services: Services, step: Callable[[Stop], object]) -> Callable[[Stop], None]:
    return lambda stop: services.saving.attempt(partial(step, stop))
