import pytest

from tests.matches import hints_for, plan, wait_for_bots
from thirteen_qt.core.scoring import score_round
from thirteen_qt.match import commands
from thirteen_qt.match.rotation import rotated_round


@pytest.mark.parametrize("first", range(4))
def test_a_turned_round_is_the_one_that_its_turned_plays_would_score(matches, first):
    client = matches.start(plan("taiwan"), 15)
    client.send(commands.Confirm(0, hints_for(client, 0).best))
    wait_for_bots(client)
    played = client.runner.match.last
    turned = rotated_round(played, first)
    scored = score_round(turned.plays, turned.rules)
    assert (turned.players[0], turned.plays[0]) == (played.players[first], played.plays[first])
    assert (turned.totals, set(turned.payments)) == (scored.totals, set(scored.payments))
