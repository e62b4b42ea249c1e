PRAGMA application_id = 1345401681;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE favourites (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        outfit TEXT NOT NULL,
        PRIMARY KEY (player, name)
    );
CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        rule_set INTEGER NOT NULL REFERENCES rule_sets,
        seats TEXT NOT NULL,
        rounds INTEGER,
        played INTEGER NOT NULL,
        totals TEXT NOT NULL,
        started TEXT NOT NULL,
        ended TEXT
    , real_cards INTEGER NOT NULL DEFAULT 0);
INSERT INTO "matches" VALUES(1,1,'[1, 2]',1,1,'[1, -1]','2026-12-25T17:23:04+00:00','2026-12-25T17:23:04+00:00',0);
INSERT INTO "matches" VALUES(2,1,'[1, 2]',1,1,'[1, -1]','2026-12-25T17:23:04+00:00','2026-12-25T17:23:04+00:00',0);
INSERT INTO "matches" VALUES(3,1,'[1, 5, 2, 3]',3,0,'[0, 0, 0, 0]','2026-12-25T17:23:04+00:00',NULL,0);
INSERT INTO "matches" VALUES(4,1,'[1, 5]',NULL,1,'[20, -20]','2026-12-25T17:23:05+00:00',NULL,1);
CREATE TABLE open_hands (
        match INTEGER PRIMARY KEY REFERENCES matches,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        draft TEXT NOT NULL
    , confirmed TEXT NOT NULL DEFAULT '', hinted TEXT NOT NULL DEFAULT '[]');
INSERT INTO "open_hands" VALUES(3,9,1,'Ks Qs Qh Tc 9c 8s 7c 7d 5d 4s 4d 3s 2d |  |  | Qs Qh Ks','Kd 7h 6h | Ah Kc Qc Jd Td | 5s 5h 5c 8d 8c','[1]');
INSERT INTO "open_hands" VALUES(4,453468797022,0,'As Kd |  | 
 |  | ','','[]');
CREATE TABLE own_rules (id TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT,
        avatar TEXT NOT NULL,
        bot TEXT,
        photo BLOB
    , removed INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(2,'Uncle','builtin/rabbit','beginner',NULL,0);
INSERT INTO "players" VALUES(5,'阿嬤','builtin/frog',NULL,NULL,0);
CREATE TABLE practised (who TEXT NOT NULL, round INTEGER NOT NULL, PRIMARY KEY (who, round)) WITHOUT ROWID;
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE purses (player INTEGER PRIMARY KEY, earned INTEGER NOT NULL);
INSERT INTO "purses" VALUES(1,0);
INSERT INTO "purses" VALUES(5,0);
CREATE TABLE results (
        who TEXT NOT NULL,
        round INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        points INTEGER NOT NULL,
        loss INTEGER,
        PRIMARY KEY (who, round)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES('person:1',1,1,1,1312);
INSERT INTO "results" VALUES('person:1',2,1,1,NULL);
INSERT INTO "results" VALUES('person:1',3,1,20,NULL);
INSERT INTO "results" VALUES('person:5',3,1,-20,NULL);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        plays TEXT NOT NULL,
        totals TEXT NOT NULL,
        finished TEXT NOT NULL, seatings TEXT NOT NULL DEFAULT '[]',
        UNIQUE (match, number)
    );
INSERT INTO "rounds" VALUES(1,1,1,71,1,'5d 3d 2c | Ah Qc 9h 7h 6c | Ks Qs Js 7s 2s
6h 5s 3s | Kc Qh Jh 9c 8d | 4s 4c 2h 2d Ac','[1, -1]','2026-12-25T17:23:04+00:00','[["person:1", 0.2274, false, false], ["bot:beginner", 2.1576, false, false]]');
INSERT INTO "rounds" VALUES(2,2,1,71,1,'5d 3d 2c | Ah Qc 9h 7h 6c | Ks Qs Js 7s 2s
6h 5s 3s | Kc Qh Jh 9c 8d | 4s 4c 2h 2d Ac','[1, -1]','2026-12-25T17:23:04+00:00','[["person:1", 0.2274, false, true], ["bot:beginner", 2.1576, false, false]]');
INSERT INTO "rounds" VALUES(3,4,1,320514343335,0,'Qc Qd Qh | 9c 9d 9h 2s 2d | 3s 4s 5s 6s 7s
Ac Kd 8c | Jc Jd 7c 7d 3c | Ts Js Qs Ks Ah','[20, -20]','2026-12-25T17:23:05+00:00','[["person:1", null, false, false], ["person:5", null, false, false]]');
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
INSERT INTO "rule_sets" VALUES(1,'{"bonus": {"back": {"four_of_a_kind": 3, "straight_flush": 4}, "front": {"three_of_a_kind": 2}, "middle": {"four_of_a_kind": 7, "full_house": 1, "straight_flush": 9}}, "flush": true, "format": 1, "id": "taiwan", "name": {"en": "Taiwan", "zh_CN": "\u53f0\u6e7e\u5341\u4e09\u652f", "zh_TW": "\u53f0\u7063\u5341\u4e09\u652f"}, "naturals": {"all_high": 15, "all_low": 12, "dragon": 36, "five_pairs_and_triple": 5, "four_triples": 6, "one_colour": 10, "royals": 24, "six_pairs": 4, "suited_dragon": 108, "three_flushes": 3, "three_quads": 20, "three_straight_flushes": 22, "three_straights": 3}, "sweep": {"home_run_multiplier": 2, "multiplier": 2, "needs": "all", "points": 0}, "wheel": "second"}');
CREATE TABLE tallies (
        who TEXT NOT NULL,
        rule_set INTEGER NOT NULL,
        key TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (who, rule_set, key)
    ) WITHOUT ROWID;
INSERT INTO "tallies" VALUES('bot:beginner',1,'behind/person:1',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'compared/back',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'compared/front',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'compared/middle',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'duels/person:1',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'loss',24896);
INSERT INTO "tallies" VALUES('bot:beginner',1,'made/back/two_pair',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'made/front/high_card',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'made/middle/high_card',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'net/person:1',-2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'points',-2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'rated',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'rounds',2);
INSERT INTO "tallies" VALUES('bot:beginner',1,'won/front',2);
INSERT INTO "tallies" VALUES('person:1',1,'ahead/bot:beginner',2);
INSERT INTO "tallies" VALUES('person:1',1,'ahead/person:5',1);
INSERT INTO "tallies" VALUES('person:1',1,'compared/back',3);
INSERT INTO "tallies" VALUES('person:1',1,'compared/front',3);
INSERT INTO "tallies" VALUES('person:1',1,'compared/middle',3);
INSERT INTO "tallies" VALUES('person:1',1,'duels/bot:beginner',2);
INSERT INTO "tallies" VALUES('person:1',1,'duels/person:5',1);
INSERT INTO "tallies" VALUES('person:1',1,'loss',1312);
INSERT INTO "tallies" VALUES('person:1',1,'made/back/flush',2);
INSERT INTO "tallies" VALUES('person:1',1,'made/back/straight_flush',1);
INSERT INTO "tallies" VALUES('person:1',1,'made/front/high_card',2);
INSERT INTO "tallies" VALUES('person:1',1,'made/front/three_of_a_kind',1);
INSERT INTO "tallies" VALUES('person:1',1,'made/middle/full_house',1);
INSERT INTO "tallies" VALUES('person:1',1,'made/middle/high_card',2);
INSERT INTO "tallies" VALUES('person:1',1,'net/bot:beginner',2);
INSERT INTO "tallies" VALUES('person:1',1,'net/person:5',20);
INSERT INTO "tallies" VALUES('person:1',1,'points',22);
INSERT INTO "tallies" VALUES('person:1',1,'rated',1);
INSERT INTO "tallies" VALUES('person:1',1,'rounds',3);
INSERT INTO "tallies" VALUES('person:1',1,'sweeps',1);
INSERT INTO "tallies" VALUES('person:1',1,'won',3);
INSERT INTO "tallies" VALUES('person:1',1,'won/back',3);
INSERT INTO "tallies" VALUES('person:1',1,'won/front',1);
INSERT INTO "tallies" VALUES('person:1',1,'won/middle',3);
INSERT INTO "tallies" VALUES('person:5',1,'behind/person:1',1);
INSERT INTO "tallies" VALUES('person:5',1,'compared/back',1);
INSERT INTO "tallies" VALUES('person:5',1,'compared/front',1);
INSERT INTO "tallies" VALUES('person:5',1,'compared/middle',1);
INSERT INTO "tallies" VALUES('person:5',1,'duels/person:1',1);
INSERT INTO "tallies" VALUES('person:5',1,'made/back/straight',1);
INSERT INTO "tallies" VALUES('person:5',1,'made/front/high_card',1);
INSERT INTO "tallies" VALUES('person:5',1,'made/middle/two_pair',1);
INSERT INTO "tallies" VALUES('person:5',1,'net/person:1',-20);
INSERT INTO "tallies" VALUES('person:5',1,'points',-20);
INSERT INTO "tallies" VALUES('person:5',1,'rounds',1);
CREATE TABLE unlocks (
        player INTEGER NOT NULL,
        kind TEXT NOT NULL,
        part TEXT NOT NULL,
        price INTEGER NOT NULL,
        bought TEXT NOT NULL,
        PRIMARY KEY (player, kind, part)
    );
CREATE INDEX open_matches ON matches (id) WHERE ended IS NULL;
CREATE INDEX untallied ON rounds (id) WHERE seatings = '[]';
COMMIT;
