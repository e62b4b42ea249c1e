from random import Random

from tests.samples import BO, MEI, SIX_PAIRS, plays
from thirteen_qt.core.cards import FACES, parse_cards
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.naturals import Natural, as_shown
from thirteen_qt.core.setting import Declaration, Row
from thirteen_qt.rulebook.presets import preset


def test_any_clicks_keep_each_card_once_and_round_trip_as_text():
    rng, entry, fullest = Random(2), Entry.empty(4), 0
    for _ in range(600):
        card = rng.choice(FACES)
        if rng.random() < 0.05:
            entry = entry.removed(card)
        else:
            entry = entry.added(card, (rng.randrange(4), rng.choice(list(Row))), STANDARD_DECK)
        assert len(set(entry.used)) == len(entry.used)
        assert Entry.parse(str(entry), 4) == entry
        fullest = max(fullest, len(entry.used))
    assert fullest == 52


def test_nonsense_gives_an_empty_entry():
    for text in ("", "As As | | \n | | ", "x", f"{MEI}\n{MEI}", MEI):
        assert Entry.parse(text, 2) == Entry.empty(2)
    assert Entry.parse(f"{MEI}\n{BO}", 2).plays(preset("classic"))


def test_a_natural_counts_only_where_it_is_declared_and_the_rules_have_it():
    entry = Entry.of(plays(SIX_PAIRS, "3c 5d 7h | 9c 9d Jh Ks 3d | Ah As Kd 5s 7s"))
    assert isinstance(entry.plays(preset("taiwan"))[0], Declaration)
    assert not any(isinstance(play, Declaration) for play in entry.plays(preset("classic")) or ())


def test_a_natural_is_laid_out_so_that_it_can_be_seen():
    straights = as_shown(parse_cards("Ac 2d 3h 3s 4c 5d 6h 7s 9c Td Jh Qs Kc"), Natural.THREE_STRAIGHTS)
    assert [card.rank for card in straights] == [3, 2, 14, 7, 6, 5, 4, 3, 13, 12, 11, 10, 9]
    flushes = as_shown(parse_cards("2s 4s 6s 8s Ts 2h 3h 5h 7h 9h Jh Qh Ah"), Natural.THREE_FLUSHES)
    assert "".join(card.suit for card in flushes) == "hhhhhhhhsssss"
