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
INSERT INTO "hosted_tables" VALUES('window','{"options": {"rules": "{\"banker\": true, \"bonus\": {\"back\": {}, \"front\": {}, \"middle\": {}}, \"cap\": 2, \"flush\": true, \"format\": 2, \"foul\": {\"pays\": \"rows\"}, \"id\": \"pusoy\", \"name\": {\"en\": \"Pusoy\", \"zh_CN\": \"\\u83f2\\u5f8b\\u5bbe\\u5341\\u4e09\\u5f20\", \"zh_TW\": \"\\u83f2\\u5f8b\\u8cd3\\u5341\\u4e09\\u5f35\"}, \"naturals\": {}, \"ties\": \"banker\", \"wheel\": \"lowest\"}", "rounds": 3, "hints": true, "clock": null, "starts_when_full": false}, "sitters": [{"role": "guest", "name": "\u963f\u5b24", "avatar": "", "token": "Y-Qu13flTmXbqqVhvqBLsFU", "person": null, "player": 5, "has_left": false, "is_free": false}, {"role": "guest", "name": "Kai", "avatar": "", "token": "cbwF11kDLVTuhd4Ukx_uXGE", "person": null, "player": 9, "has_left": false, "is_free": false}, {"role": "guest", "name": "Lan", "avatar": "", "token": "gPuPYZsIlT_PpQpelVNl4IU", "person": null, "player": 7, "has_left": false, "is_free": false}], "secret": "K-pUM0Kvk_pM3Ite6_EByoU", "old_secrets": [], "match": 1, "port": null}');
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
INSERT INTO "matches" VALUES(1,1,'[5, 9, 7]',3,2,'[2, 0, -2]','2027-01-01T04:30:26+00:00',NULL,0,NULL,NULL);
INSERT INTO "matches" VALUES(2,1,'[10, 11, 12, 13, 14, 15]',NULL,2,'[1, 1, 3, -1, 2, -6]','2027-01-01T04:30:26+00:00',NULL,1,'[[4, 5, 1, 2, 3], 4, true, [1, 3, 4, 5, 6, 7, 0, 2]]',NULL);
CREATE TABLE open_rounds (match INTEGER PRIMARY KEY REFERENCES matches, round TEXT NOT NULL);
INSERT INTO "open_rounds" VALUES(1,'{"secret": "83e8858e2a35cdb1a20ec8119679085addb421326141083cd7c6194b6e951475", "hands": {"0": {"draft": "", "play": "9d 8d 4s | 5s 5h Ah Kd Td | 8c 7c 6c 4c 2c", "hinted": false}, "1": {"draft": "", "play": "", "hinted": false}, "2": {"draft": "", "play": "", "hinted": false}}}');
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
INSERT INTO "players" VALUES(5,'阿嬤','',NULL,NULL,0,'guest',0);
INSERT INTO "players" VALUES(6,'Bo','',NULL,NULL,0,'guest',0);
INSERT INTO "players" VALUES(7,'Lan','',NULL,NULL,0,'guest',0);
INSERT INTO "players" VALUES(8,NULL,'',NULL,NULL,0,'guest',0);
INSERT INTO "players" VALUES(9,'Kai','',NULL,NULL,0,'guest',0);
INSERT INTO "players" VALUES(10,'A','builtin/cat',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(11,'B','builtin/cat',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(12,'C','builtin/cat',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(13,'D','builtin/cat',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(14,'E','builtin/cat',NULL,NULL,0,'person',0);
INSERT INTO "players" VALUES(15,'F','builtin/cat',NULL,NULL,0,'person',0);
CREATE TABLE practised (who TEXT NOT NULL, round INTEGER NOT NULL, PRIMARY KEY (who, round)) WITHOUT ROWID;
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE purses (player INTEGER PRIMARY KEY, earned INTEGER NOT NULL);
INSERT INTO "purses" VALUES(10,0);
INSERT INTO "purses" VALUES(11,0);
INSERT INTO "purses" VALUES(12,0);
INSERT INTO "purses" VALUES(13,0);
INSERT INTO "purses" VALUES(14,0);
INSERT INTO "purses" VALUES(15,0);
CREATE TABLE results (
        who TEXT NOT NULL,
        round INTEGER NOT NULL,
        rule_set INTEGER NOT NULL,
        points INTEGER NOT NULL,
        loss INTEGER, real_cards INTEGER NOT NULL DEFAULT 0, gave_up INTEGER,
        PRIMARY KEY (who, round)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES('person:10',3,1,1,NULL,1,NULL);
INSERT INTO "results" VALUES('person:11',3,1,1,NULL,1,NULL);
INSERT INTO "results" VALUES('person:12',3,1,1,NULL,1,NULL);
INSERT INTO "results" VALUES('person:12',4,1,2,NULL,1,NULL);
INSERT INTO "results" VALUES('person:13',3,1,-3,NULL,1,NULL);
INSERT INTO "results" VALUES('person:13',4,1,2,NULL,1,NULL);
INSERT INTO "results" VALUES('person:14',4,1,2,NULL,1,NULL);
INSERT INTO "results" VALUES('person:15',4,1,-6,NULL,1,NULL);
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
INSERT INTO "rounds" VALUES(1,1,1,-256,0,'5h 5d 7c | 8s 8c 6s 6c Kh | 4s 4d 4c Jh Jc
6d 5c 3h | 2s 2h Kd Ts 8h | Qs Qc 7h 7d As
6h 5s 4h | 9s 9c 2d 2c Ks | Qh Qd Js Jd Ad','[3, -2, -1]','2027-01-01T04:30:26+00:00','[["guest:5", null, false, false], ["guest:6", null, false, false], ["guest:7", null, false, false]]','[5, 6, 7]','0,1,1,row,0,1 0,1,1,row,1,2 0,1,1,row,2,6 0,2,1,row,0,1 2,0,1,row,1,2 0,2,1,row,2,6 1,0,1,cap,,',0,'');
INSERT INTO "rounds" VALUES(2,1,2,-256,0,'8h 5c 3s | 4d 4c Kh Ts 9c | Kd Qd Jd 7d 6d
8d 8c 3h | Ah Ad Td Tc Kc | Ks Js 7s 5s 2s
5h 4s 3c | 7h 7c Qc 9d 8s | 6s 6h 6c Jh Jc','[-1, 2, -1]','2027-01-01T04:30:26+00:00','[["guest:5", null, false, false], ["guest:9", null, false, false], ["guest:7", null, false, false]]','[5, 9, 7]','1,0,1,row,0,1 1,0,1,row,1,2 0,1,1,row,2,5 1,2,1,row,0,1 1,2,1,row,1,2 2,1,1,row,2,6',1,'');
INSERT INTO "rounds" VALUES(3,2,1,0,0,'','[1, 1, 1, -3]','2027-01-01T04:30:26+00:00','[["person:10", null, false, false], ["person:11", null, false, false], ["person:12", null, false, false], ["person:13", null, false, false]]','[10, 11, 12, 13]','',0,'{"points": [1, 1, 1, null]}');
INSERT INTO "rounds" VALUES(4,2,2,0,0,'','[2, 2, 2, -6]','2027-01-01T04:30:26+00:00','[["person:12", null, false, false], ["person:13", null, false, false], ["person:14", null, false, false], ["person:15", null, false, false]]','[12, 13, 14, 15]','',0,'{"points": [2, 2, 2, null]}');
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
INSERT INTO "rule_sets" VALUES(1,'{"banker": true, "bonus": {"back": {}, "front": {}, "middle": {}}, "cap": 2, "flush": true, "format": 2, "foul": {"pays": "rows"}, "id": "pusoy", "name": {"en": "Pusoy", "zh_CN": "\u83f2\u5f8b\u5bbe\u5341\u4e09\u5f20", "zh_TW": "\u83f2\u5f8b\u8cd3\u5341\u4e09\u5f35"}, "naturals": {}, "ties": "banker", "wheel": "lowest"}');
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
INSERT INTO "tallies" VALUES('person:10',1,1,'points',1);
INSERT INTO "tallies" VALUES('person:10',1,1,'rounds',1);
INSERT INTO "tallies" VALUES('person:10',1,1,'won',1);
INSERT INTO "tallies" VALUES('person:11',1,1,'points',1);
INSERT INTO "tallies" VALUES('person:11',1,1,'rounds',1);
INSERT INTO "tallies" VALUES('person:11',1,1,'won',1);
INSERT INTO "tallies" VALUES('person:12',1,1,'points',3);
INSERT INTO "tallies" VALUES('person:12',1,1,'rounds',2);
INSERT INTO "tallies" VALUES('person:12',1,1,'won',2);
INSERT INTO "tallies" VALUES('person:13',1,1,'points',-1);
INSERT INTO "tallies" VALUES('person:13',1,1,'rounds',2);
INSERT INTO "tallies" VALUES('person:13',1,1,'won',1);
INSERT INTO "tallies" VALUES('person:14',1,1,'points',2);
INSERT INTO "tallies" VALUES('person:14',1,1,'rounds',1);
INSERT INTO "tallies" VALUES('person:14',1,1,'won',1);
INSERT INTO "tallies" VALUES('person:15',1,1,'points',-6);
INSERT INTO "tallies" VALUES('person:15',1,1,'rounds',1);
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
