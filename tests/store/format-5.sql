PRAGMA application_id = 1345401681;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE album (
        who TEXT NOT NULL,
        feat TEXT NOT NULL,
        round INTEGER NOT NULL,
        PRIMARY KEY (who, feat, round)
    ) WITHOUT ROWID;
INSERT INTO "album" VALUES('person:1','middle/full_house',1);
CREATE TABLE devices (player INTEGER NOT NULL, key_hash TEXT PRIMARY KEY);
CREATE TABLE evenings (
        id INTEGER PRIMARY KEY,
        name TEXT,
        -- The key of the table whose new matches may join it. The window's table is also that of real cards.
        place TEXT NOT NULL,
        started TEXT NOT NULL,
        -- When it was last joined or reopened.
        opened TEXT NOT NULL,
        ended TEXT,
        stake TEXT NOT NULL DEFAULT ''
    );
CREATE TABLE favourites (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        outfit TEXT NOT NULL,
        PRIMARY KEY (player, name)
    );
INSERT INTO "favourites" VALUES(1,'夜','{"pictures": "builtin/cats"}');
CREATE TABLE hosted_tables (key TEXT PRIMARY KEY, layout TEXT NOT NULL);
CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        rule_set INTEGER NOT NULL REFERENCES rule_sets,
        rounds INTEGER,
        played INTEGER NOT NULL,
        standings TEXT NOT NULL,
        started TEXT NOT NULL,
        ended TEXT
    , real_cards INTEGER NOT NULL DEFAULT 0, lineup TEXT, stop TEXT, evening INTEGER REFERENCES evenings);
INSERT INTO "matches" VALUES(1,1,5,2,'[[1, 5, 2], [2, -6, 2], [3, 9, 2], [4, -8, 2]]','2026-12-25T02:24:28+00:00',NULL,0,'[[1, 2, 3, 4], [1, 2, 3, 4], 4, true, [3, 4, 1, 2]]',NULL,NULL);
CREATE TABLE open_rounds (match INTEGER PRIMARY KEY REFERENCES matches, round TEXT NOT NULL);
INSERT INTO "open_rounds" VALUES(1,'{"deal": 733411224646, "chosen": false, "hands": {"0": {"draft": "Ad Ks Qh Js Jh Jd Th 9c 7d 4d 3c 3d 2c |  |  | Ad Ks", "play": "", "hinted": true}}}');
CREATE TABLE own_rules (id TEXT PRIMARY KEY, rules TEXT NOT NULL);
INSERT INTO "own_rules" VALUES('own-2a8b814c','{"bonus": {"back": {"four_of_a_kind": 3, "straight_flush": 4}, "front": {"three_of_a_kind": 2}, "middle": {"four_of_a_kind": 7, "full_house": 1, "straight_flush": 9}}, "flush": true, "format": 1, "id": "own-2a8b814c", "name": {"en": "\u6211\u5011\u5bb6"}, "naturals": {"all_high": 15, "all_low": 12, "dragon": 36, "five_pairs_and_triple": 5, "four_triples": 6, "one_colour": 10, "royals": 24, "six_pairs": 4, "suited_dragon": 108, "three_flushes": 3, "three_quads": 20, "three_straight_flushes": 22, "three_straights": 3}, "sweep": {"home_run_multiplier": 2, "multiplier": 2, "needs": "all", "points": 0}, "wheel": "second"}');
CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT,
        avatar TEXT NOT NULL,
        bot TEXT,
        photo BLOB
    , removed INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT 'person', twin INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(1,'阿明','builtin/owl',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(2,NULL,'builtin/fox','expert',NULL,0,'bot',1);
INSERT INTO "players" VALUES(3,NULL,'builtin/panda','expert',NULL,0,'bot',2);
INSERT INTO "players" VALUES(4,NULL,'builtin/cat','expert',NULL,0,'bot',3);
INSERT INTO "players" VALUES(5,'阿嬤','builtin/frog',NULL,NULL,0,'person',0);
CREATE TABLE practised (who TEXT NOT NULL, round INTEGER NOT NULL, PRIMARY KEY (who, round)) WITHOUT ROWID;
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "preferences" VALUES('language','"zh_TW"');
INSERT INTO "preferences" VALUES('welcomed','true');
INSERT INTO "preferences" VALUES('rules','"classic-flush"');
INSERT INTO "preferences" VALUES('players','4');
INSERT INTO "preferences" VALUES('rounds','5');
INSERT INTO "preferences" VALUES('speed','"fast"');
CREATE TABLE purses (player INTEGER PRIMARY KEY, earned INTEGER NOT NULL);
INSERT INTO "purses" VALUES(1,3);
CREATE TABLE results (
        who TEXT NOT NULL,
        round INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        points INTEGER NOT NULL,
        loss INTEGER, real_cards INTEGER NOT NULL DEFAULT 0, gave_up INTEGER,
        PRIMARY KEY (who, round)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES('person:1',1,1,2,NULL,0,NULL);
INSERT INTO "results" VALUES('person:1',2,1,3,NULL,0,NULL);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        plays TEXT NOT NULL,
        totals TEXT NOT NULL,
        finished TEXT NOT NULL, seatings TEXT NOT NULL DEFAULT '[]', seats TEXT, payments TEXT, banker INTEGER, entry TEXT NOT NULL DEFAULT '', source TEXT NOT NULL DEFAULT 'numbered',
        UNIQUE (match, number)
    );
INSERT INTO "rounds" VALUES(1,1,1,13,1,'Kh Qh Ts | 6s 6h 6d 5s 5c | 8s 8d 8c As Ac
5h 5d 4h | 9h 9d 7d 6c 2h | Ad Kd Qc Js Tc
Ks Qd Th | 7s 7h 7c 3s 3d | Jh Jd Jc 4d 4c
Ah Kc Qs | 9s 9c Td 8h 4s | 2s 2d 2c 3h 3c','[2, -7, 10, -5]','2026-12-25T02:24:28+00:00','[["person:1", null, false], ["bot:expert", null, false], ["bot:expert", null, false], ["bot:expert", null, false]]','[1, 2, 3, 4]','1,0,1,row,0,1 0,1,1,row,1,6 0,1,2,bonus,1,6 0,1,1,row,2,6 2,0,1,row,1,6 2,0,2,bonus,1,6 2,0,1,row,2,6 3,0,1,row,0,0 0,3,1,row,1,6 0,3,2,bonus,1,6 0,3,1,row,2,6 1,2,1,row,0,1 2,1,1,row,1,6 2,1,2,bonus,1,6 2,1,1,row,2,6 1,3,1,row,0,1 3,1,1,row,1,1 3,1,1,row,2,6 3,2,1,row,0,0 2,3,1,row,1,6 2,3,2,bonus,1,6 2,3,1,row,2,6',NULL,'','numbered');
INSERT INTO "rounds" VALUES(2,1,2,627377437296,0,'Jh Td 2h | 5d 4d 3c 2d Ah | Ks Kh Kc 7h 7c
Ad Th 8h | 5s 5h 3s 3d 6c | Qs Js Tc 9d 8d
2s 2c 6h | Qd Qc Jc Ts 4c | 8s 7d 6d 5c 4s
Qh Jd 8c | Kd 7s 6s 4h 3h | 9s 9h 9c As Ac','[3, 1, -1, -3]','2026-12-25T02:24:28+00:00','[["person:1", null, false], ["bot:expert", null, false], ["bot:expert", null, false], ["bot:expert", null, false]]','[1, 2, 3, 4]','1,0,1,row,0,0 0,1,1,row,1,4 0,1,1,row,2,6 2,0,1,row,0,1 0,2,1,row,1,4 0,2,1,row,2,6 3,0,1,row,0,0 0,3,1,row,1,4 0,3,1,row,2,6 2,1,1,row,0,1 1,2,1,row,1,2 1,2,1,row,2,4 1,3,1,row,0,0 1,3,1,row,1,2 3,1,1,row,2,6 2,3,1,row,0,1 2,3,1,row,1,1 3,2,1,row,2,6',NULL,'','numbered');
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
INSERT INTO "rule_sets" VALUES(1,'{"bonus": {"back": {"four_of_a_kind": 2, "straight_flush": 3}, "front": {"three_of_a_kind": 1}, "middle": {"four_of_a_kind": 3, "full_house": 2, "straight_flush": 4}}, "flush": true, "format": 1, "id": "classic-flush", "name": {"en": "Classic with flush", "zh_CN": "\u7ecf\u5178\uff08\u7b97\u540c\u82b1\uff09", "zh_TW": "\u7d93\u5178\uff08\u7b97\u540c\u82b1\uff09"}, "naturals": {}, "wheel": "lowest"}');
CREATE TABLE stars (
        player INTEGER NOT NULL,
        stop TEXT NOT NULL,
        aim TEXT NOT NULL,
        match INTEGER NOT NULL,
        PRIMARY KEY (player, stop, aim)
    );
CREATE TABLE tallies (
        who TEXT NOT NULL,
        rule_set INTEGER NOT NULL,
        real_cards INTEGER NOT NULL,
        key TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (who, rule_set, real_cards, key)
    ) WITHOUT ROWID;
INSERT INTO "tallies" VALUES('bot:expert',1,0,'ahead/bot:expert',6);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'ahead/person:1',1);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'behind/bot:expert',6);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'behind/person:1',5);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'compared/back',18);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'compared/front',18);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'compared/middle',18);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'duels/bot:expert',12);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'duels/person:1',6);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/back/full_house',3);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/back/straight',3);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/front/high_card',4);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/front/pair',2);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/middle/full_house',1);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/middle/high_card',1);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/middle/pair',3);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'made/middle/two_pair',1);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'net/bot:expert',0);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'net/person:1',-5);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'points',-5);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'rounds',6);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'won',1);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'won/back',7);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'won/front',11);
INSERT INTO "tallies" VALUES('bot:expert',1,0,'won/middle',7);
INSERT INTO "tallies" VALUES('person:1',1,0,'ahead/bot:expert',5);
INSERT INTO "tallies" VALUES('person:1',1,0,'behind/bot:expert',1);
INSERT INTO "tallies" VALUES('person:1',1,0,'compared/back',6);
INSERT INTO "tallies" VALUES('person:1',1,0,'compared/front',6);
INSERT INTO "tallies" VALUES('person:1',1,0,'compared/middle',6);
INSERT INTO "tallies" VALUES('person:1',1,0,'duels/bot:expert',6);
INSERT INTO "tallies" VALUES('person:1',1,0,'made/back/full_house',2);
INSERT INTO "tallies" VALUES('person:1',1,0,'made/front/high_card',2);
INSERT INTO "tallies" VALUES('person:1',1,0,'made/middle/full_house',1);
INSERT INTO "tallies" VALUES('person:1',1,0,'made/middle/straight',1);
INSERT INTO "tallies" VALUES('person:1',1,0,'net/bot:expert',5);
INSERT INTO "tallies" VALUES('person:1',1,0,'points',5);
INSERT INTO "tallies" VALUES('person:1',1,0,'rounds',2);
INSERT INTO "tallies" VALUES('person:1',1,0,'won',1);
INSERT INTO "tallies" VALUES('person:1',1,0,'won/back',5);
INSERT INTO "tallies" VALUES('person:1',1,0,'won/middle',5);
CREATE TABLE together (match INTEGER PRIMARY KEY);
CREATE TABLE unlocks (
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        part TEXT NOT NULL,
        price INTEGER NOT NULL,
        bought TEXT NOT NULL,
        PRIMARY KEY (player, kind, part)
    );
INSERT INTO "unlocks" VALUES(1,'suits','builtin/gem',0,'2026-12-25T02:24:29+00:00');
CREATE INDEX open_matches ON matches (id) WHERE ended IS NULL;
CREATE INDEX deals ON rounds (deal);
CREATE INDEX without_payments ON rounds (id) WHERE payments IS NULL;
CREATE INDEX entered_rounds ON rounds (match) WHERE source = 'entered';
CREATE INDEX finishing_times ON rounds (finished);
CREATE INDEX open_evenings ON evenings (place) WHERE ended IS NULL;
CREATE INDEX evening_matches ON matches (evening) WHERE evening IS NOT NULL;
COMMIT;
