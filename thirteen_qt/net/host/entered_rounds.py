"""Tells guests of a match's finished rounds of real cards, which may have no cards and can be corrected later."""

from functools import partial

from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.protocol.messages import Json, encode
from thirteen_qt.store.fingerprints import round_versions
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import in_every_language
from thirteen_qt.text.round_news import feats


def encoded(record: MatchRecord | None, table: TableStore) -> str:
    """Encodes the keys `versions` and `last_round` of a `state`. A dealt match has neither. It may raise StoreError."""
    if record is None or not record.real_cards:
        return encode({})
    keys: Json = {"versions": round_versions(table.file, record.id)}
    if (last := table.round(record.played)) and not last.plays:
        keys["last_round"] = _summary(last, table)
    return encode(keys)


def _summary(played: RoundRecord, table: TableStore) -> Json:
    names = [isolated(table.identity_of(player).name) for player in played.players]
    scores = sorted(zip(played.players, played.totals, strict=True), key=lambda score: -score[1])
    told = in_every_language(partial(feats, played, names))
    return {
        "round": played.number,
        "scores": [{"id": player, "points": points} for player, points in scores],
        "news": [dict(zip(told, sentence, strict=True)) for sentence in zip(*told.values(), strict=True)],
    }
