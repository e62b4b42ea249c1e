PRAGMA application_id = 1345401681;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE album (
        who TEXT NOT NULL,
        feat TEXT NOT NULL,
        round INTEGER NOT NULL,
        PRIMARY KEY (who, feat, round)
    ) WITHOUT ROWID;
CREATE TABLE favourites (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        outfit TEXT NOT NULL,
        PRIMARY KEY (player, name)
    );
CREATE TABLE hosted_tables (key TEXT PRIMARY KEY, layout TEXT NOT NULL);
INSERT INTO "hosted_tables" VALUES('3571b3e1a693a9cf/1','{"options": {"rules": "{\"bonus\": {\"back\": {\"four_of_a_kind\": 3, \"straight_flush\": 4}, \"front\": {\"three_of_a_kind\": 2}, \"middle\": {\"four_of_a_kind\": 7, \"full_house\": 1, \"straight_flush\": 9}}, \"flush\": true, \"format\": 1, \"id\": \"taiwan\", \"name\": {\"en\": \"Taiwan\", \"zh_CN\": \"\\u53f0\\u6e7e\\u5341\\u4e09\\u652f\", \"zh_TW\": \"\\u53f0\\u7063\\u5341\\u4e09\\u652f\"}, \"naturals\": {\"all_high\": 15, \"all_low\": 12, \"dragon\": 36, \"five_pairs_and_triple\": 5, \"four_triples\": 6, \"one_colour\": 10, \"royals\": 24, \"six_pairs\": 4, \"suited_dragon\": 108, \"three_flushes\": 3, \"three_quads\": 20, \"three_straight_flushes\": 22, \"three_straights\": 3}, \"sweep\": {\"home_run_multiplier\": 2, \"multiplier\": 2, \"needs\": \"all\", \"points\": 0}, \"wheel\": \"second\"}", "rounds": 2, "hints": true, "clock": null, "starts_when_full": true}, "sitters": [{"role": "guest", "name": "Mei", "avatar": "", "token": "Uu3qRREjGo7i1CmyGH_F05w", "person": null, "player": 6, "has_left": false, "is_free": false}, {"role": "guest", "name": "Bo", "avatar": "", "token": "XwZ3aDYbOMMW3bAbpgdbUXY", "person": null, "player": 7, "has_left": false, "is_free": false}, {"role": "bot", "name": "", "avatar": "", "token": "", "person": null, "player": 5, "has_left": false, "is_free": false}], "secret": "Kl7o-i6_CD2yvl3ZneHqAbI", "old_secrets": [], "match": 1, "port": 42231}');
CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        rule_set INTEGER NOT NULL REFERENCES rule_sets,
        seats TEXT NOT NULL,
        rounds INTEGER,
        played INTEGER NOT NULL,
        totals TEXT NOT NULL,
        started TEXT NOT NULL,
        ended TEXT
    , real_cards INTEGER NOT NULL DEFAULT 0, lineup TEXT, stop TEXT);
INSERT INTO "matches" VALUES(1,1,'[6, 7, 5]',2,1,'[2, -2, 0]','2027-01-01T04:30:27+00:00',NULL,0,NULL,NULL);
CREATE TABLE open_rounds (match INTEGER PRIMARY KEY REFERENCES matches, round TEXT NOT NULL);
INSERT INTO "open_rounds" VALUES(1,'{"secret": "8cb5323123e2eb9b019453cc87a150a541288e87e0f7cf2a9aebb0d610b65f27", "hands": {"0": {"draft": "", "play": "Th 8c 3h | 7d 7c 4s 4h Ac | 5h 5d 5c Qh Qd", "hinted": false}, "1": {"draft": "", "play": "", "hinted": false}}}');
CREATE TABLE own_rules (id TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT,
        avatar TEXT NOT NULL,
        bot TEXT,
        photo BLOB
    , removed INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT 'person', twin INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(1,NULL,'builtin/bear',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(2,NULL,'builtin/rabbit','beginner',NULL,0,'bot',0);
INSERT INTO "players" VALUES(3,NULL,'builtin/penguin','casual',NULL,0,'bot',0);
INSERT INTO "players" VALUES(4,NULL,'builtin/shiba','regular',NULL,0,'bot',0);
INSERT INTO "players" VALUES(5,NULL,'builtin/owl','master',NULL,0,'bot',0);
INSERT INTO "players" VALUES(6,'Mei','',NULL,NULL,0,'guest',0);
INSERT INTO "players" VALUES(7,'Bo','',NULL,NULL,0,'guest',0);
CREATE TABLE practised (who TEXT NOT NULL, round INTEGER NOT NULL, PRIMARY KEY (who, round)) WITHOUT ROWID;
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE purses (player INTEGER PRIMARY KEY, earned INTEGER NOT NULL);
CREATE TABLE results (
        who TEXT NOT NULL,
        round INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        points INTEGER NOT NULL,
        loss INTEGER, real_cards INTEGER NOT NULL DEFAULT 0, gave_up INTEGER,
        PRIMARY KEY (who, round)
    ) WITHOUT ROWID;
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        plays TEXT NOT NULL,
        totals TEXT NOT NULL,
        finished TEXT NOT NULL, seatings TEXT NOT NULL DEFAULT '[]', seats TEXT, payments TEXT, banker INTEGER, entry TEXT NOT NULL DEFAULT '',
        UNIQUE (match, number)
    );
INSERT INTO "rounds" VALUES(1,1,1,-256,0,'Jd 9c 3d | Ah Ac Qs Qc Js | 9d 8h 7h 6d 5h
6c 5d 3h | 2h 2d Kh 9s 7c | Ts Th Tc As Ad
Qh Qd 9h | 7s 7d 4s 4h 2s | 6h 5s 4d 3s 2c','[2, -2, 0]','2027-01-01T04:30:27+00:00','[["guest:6", null, false, false], ["guest:7", null, false, false], ["bot:master", null, false, false]]','[6, 7, 5]','0,1,1,row,0,0 0,1,1,row,1,2 1,0,1,row,2,6 2,0,1,row,0,1 0,2,1,row,1,2 0,2,1,row,2,4 2,1,1,row,0,1 2,1,1,row,1,2 1,2,1,row,2,6',NULL,'');
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
INSERT INTO "rule_sets" VALUES(1,'{"bonus": {"back": {"four_of_a_kind": 3, "straight_flush": 4}, "front": {"three_of_a_kind": 2}, "middle": {"four_of_a_kind": 7, "full_house": 1, "straight_flush": 9}}, "flush": true, "format": 1, "id": "taiwan", "name": {"en": "Taiwan", "zh_CN": "\u53f0\u6e7e\u5341\u4e09\u652f", "zh_TW": "\u53f0\u7063\u5341\u4e09\u652f"}, "naturals": {"all_high": 15, "all_low": 12, "dragon": 36, "five_pairs_and_triple": 5, "four_triples": 6, "one_colour": 10, "royals": 24, "six_pairs": 4, "suited_dragon": 108, "three_flushes": 3, "three_quads": 20, "three_straight_flushes": 22, "three_straights": 3}, "sweep": {"home_run_multiplier": 2, "multiplier": 2, "needs": "all", "points": 0}, "wheel": "second"}');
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
INSERT INTO "tallies" VALUES('bot:master',1,0,'ahead/guest:7',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'behind/guest:6',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'compared/back',2);
INSERT INTO "tallies" VALUES('bot:master',1,0,'compared/front',2);
INSERT INTO "tallies" VALUES('bot:master',1,0,'compared/middle',2);
INSERT INTO "tallies" VALUES('bot:master',1,0,'duels/guest:6',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'duels/guest:7',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'made/back/straight',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'made/front/pair',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'made/middle/two_pair',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'net/guest:6',-1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'net/guest:7',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'rounds',1);
INSERT INTO "tallies" VALUES('bot:master',1,0,'won/front',2);
INSERT INTO "tallies" VALUES('bot:master',1,0,'won/middle',1);
CREATE TABLE together (match INTEGER PRIMARY KEY);
INSERT INTO "together" VALUES(1);
CREATE TABLE unlocks (
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        part TEXT NOT NULL,
        price INTEGER NOT NULL,
        bought TEXT NOT NULL,
        PRIMARY KEY (player, kind, part)
    );
CREATE INDEX open_matches ON matches (id) WHERE ended IS NULL;
CREATE INDEX deals ON rounds (deal);
CREATE INDEX without_payments ON rounds (id) WHERE payments IS NULL;
COMMIT;
