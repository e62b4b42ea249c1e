PRAGMA application_id = 1345401681;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE favourites (
        player INTEGER NOT NULL,
        name TEXT NOT NULL,
        outfit TEXT NOT NULL,
        PRIMARY KEY (player, name)
    );
INSERT INTO "favourites" VALUES(1,'夜','{"pictures": "builtin/cats"}');
CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        rule_set INTEGER NOT NULL REFERENCES rule_sets,
        seats TEXT NOT NULL,
        rounds INTEGER,
        played INTEGER NOT NULL,
        totals TEXT NOT NULL,
        started TEXT NOT NULL,
        ended TEXT
    );
INSERT INTO "matches" VALUES(1,1,'[1, 2, 3, 4]',5,2,'[5, -6, 9, -8]','2026-12-25T02:24:28+00:00',NULL);
CREATE TABLE open_hands (
        match INTEGER PRIMARY KEY REFERENCES matches,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        draft TEXT NOT NULL
    );
INSERT INTO "open_hands" VALUES(1,733411224646,0,'Ad Ks Qh Js Jh Jd Th 9c 7d 4d 3c 3d 2c |  |  | Ad Ks');
CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT,
        avatar TEXT NOT NULL,
        bot TEXT,
        photo BLOB
    );
INSERT INTO "players" VALUES(1,'阿明','builtin/owl',NULL,NULL);
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "preferences" VALUES('language','"zh_TW"');
INSERT INTO "preferences" VALUES('welcomed','true');
INSERT INTO "preferences" VALUES('rules','"classic-flush"');
INSERT INTO "preferences" VALUES('players','4');
INSERT INTO "preferences" VALUES('rounds','5');
INSERT INTO "preferences" VALUES('speed','"fast"');
CREATE TABLE purses (player INTEGER PRIMARY KEY, earned INTEGER NOT NULL);
INSERT INTO "purses" VALUES(1,3);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        plays TEXT NOT NULL,
        totals TEXT NOT NULL,
        finished TEXT NOT NULL,
        UNIQUE (match, number)
    );
INSERT INTO "rounds" VALUES(1,1,1,13,1,'Kh Qh Ts | 6s 6h 6d 5s 5c | 8s 8d 8c As Ac
5h 5d 4h | 9h 9d 7d 6c 2h | Ad Kd Qc Js Tc
Ks Qd Th | 7s 7h 7c 3s 3d | Jh Jd Jc 4d 4c
Ah Kc Qs | 9s 9c Td 8h 4s | 2s 2d 2c 3h 3c','[2, -7, 10, -5]','2026-12-25T02:24:28+00:00');
INSERT INTO "rounds" VALUES(2,1,2,627377437296,0,'Jh Td 2h | 5d 4d 3c 2d Ah | Ks Kh Kc 7h 7c
Ad Th 8h | 5s 5h 3s 3d 6c | Qs Js Tc 9d 8d
2s 2c 6h | Qd Qc Jc Ts 4c | 8s 7d 6d 5c 4s
Qh Jd 8c | Kd 7s 6s 4h 3h | 9s 9h 9c As Ac','[3, 1, -1, -3]','2026-12-25T02:24:28+00:00');
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
INSERT INTO "rule_sets" VALUES(1,'{"bonus": {"back": {"four_of_a_kind": 2, "straight_flush": 3}, "front": {"three_of_a_kind": 1}, "middle": {"four_of_a_kind": 3, "full_house": 2, "straight_flush": 4}}, "flush": true, "format": 1, "id": "classic-flush", "name": {"en": "Classic with flush", "zh_CN": "\u7ecf\u5178\uff08\u7b97\u540c\u82b1\uff09", "zh_TW": "\u7d93\u5178\uff08\u7b97\u540c\u82b1\uff09"}, "naturals": {}, "wheel": "lowest"}');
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
COMMIT;
