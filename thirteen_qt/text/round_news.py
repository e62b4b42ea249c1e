"""Says in a few words what happened in a round, and accounts for its duels. Neither needs the round's cards."""

from collections.abc import Iterable, Sequence

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.match.round_summary import summary_of
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import bonus_call
from thirteen_qt.text.phrasing import natural_name, signed

Column = Row | Reason
"""A row with its bonuses, or one kind of thing that is paid besides the rows."""


def listed(names: Sequence[str], seats: Iterable[int]) -> str:
    return tr("evening_act.between_names").join(names[seat] for seat in seats)


def round_news(played: RoundRecord, names: Sequence[str]) -> list[str]:
    """Lists who won the round and its highlights, the biggest first. It names no foul. `names` are by seat."""
    best = max(played.totals)
    winners = [seat for seat, total in enumerate(played.totals) if total == best]
    return [f"{listed(names, winners)} {signed(best)}" if best else tr("news.all_even"), *feats(played, names)]


def feats(played: RoundRecord, names: Sequence[str]) -> list[str]:
    """Lists the round's home runs, naturals, big hands and sweeps. `names` are by seat."""
    summary = summary_of(played)
    news = [tr("news.feat", name=names[seat], feat=tr("showdown.home_run_call")) for seat in summary.home_runs]
    news += [tr("news.feat", name=names[seat], feat=natural_name(made)) for seat, made in summary.naturals.items()]
    news += [tr("news.feat", name=names[one.seat], feat=bonus_call(one.row, one.made)) for one in summary.big_hands]
    return news + [
        tr("showdown.sweep_note", name=names[seat], others=listed(names, losers))
        for seat, losers in summary.sweeps.items()
        if seat not in summary.home_runs
    ]


def cap_note(played: RoundRecord, names: Sequence[str]) -> str:
    """Says who the cap gave points back to, or nothing if it gave none."""
    back: dict[int, int] = {}
    for paid in summary_of(played).capped:
        back[paid.winner] = back.get(paid.winner, 0) + paid.points
    saved = tr("evening_act.between_names").join(tr("news.saves", name=names[seat], n=n) for seat, n in back.items())
    return tr("news.cap_note", n=played.rules.cap, saved=saved) if back else ""


def horse_note(names: Sequence[str]) -> str:
    """Says what the horse does for those who hold it."""
    if len(names) == 1:
        return tr("showdown.horse_note", name=names[0])
    return tr("moment.horses_note", names=tr("finale.and").join(names))


def columns_of(played: RoundRecord) -> list[Column]:
    """Lists the rows, and then whatever else was paid for in the round."""
    others = {paid.reason for paid in played.payments if paid.row is None}
    return [*Row, *(reason for reason in Reason if reason in others)]


def points_by_column(played: RoundRecord, seat: int, other: int | None = None) -> list[int]:
    """Returns what a seat won in each of `columns_of`, from everybody or only from that opponent."""
    payments = played.payments if other is None else highlights.duel(played.result, seat, other)
    return [
        highlights.net((paid for paid in payments if (paid.reason if paid.row is None else paid.row) is column), seat)
        for column in columns_of(played)
    ]
