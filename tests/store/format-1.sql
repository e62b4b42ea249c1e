PRAGMA application_id = 1345401681;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "matches" VALUES(1,1,'[1, 2, 3, 4]',5,2,'[-1, -10, 9, 2]','2026-12-25T01:54:05+00:00',NULL);
CREATE TABLE open_hands (
        match INTEGER PRIMARY KEY REFERENCES matches,
        deal INTEGER NOT NULL,
        chosen INTEGER NOT NULL,
        draft TEXT NOT NULL
    );
INSERT INTO "open_hands" VALUES(1,490541839870,0,'Ac Kc Qh Qd Tc 9s 8c 8d 4s 4h 4d 2s 2d |  |  | Ac Kc');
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
Ah Kc Qs | 9s 9c Td 8h 4s | 2s 2d 2c 3h 3c','[2, -7, 10, -5]','2026-12-25T01:54:05+00:00');
INSERT INTO "rounds" VALUES(2,1,2,337294630777,0,'Ah Ac Jh | 6d 6c 4s 4c 5d | 9d 9c 3h 3d 2s
Jc 8s 4d | Kh Kc Td 5c 2d | Qs Qd Qc 7h 7c
Ks Kd 7s | 9s 9h 2h 2c 5h | Js Jd 3s 3c 6s
As Ad Qh | 8c 7d 6h 5s 4h | Ts Th Tc 8h 8d','[-3, -3, -1, 7]','2026-12-25T01:54:05+00:00');
CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, rules TEXT NOT NULL UNIQUE);
INSERT INTO "rule_sets" VALUES(1,'{"bonus": {"back": {"four_of_a_kind": 2, "straight_flush": 3}, "front": {"three_of_a_kind": 1}, "middle": {"four_of_a_kind": 3, "full_house": 2, "straight_flush": 4}}, "flush": true, "format": 1, "id": "classic-flush", "name": {"en": "Classic with flush", "zh_CN": "\u7ecf\u5178\uff08\u7b97\u540c\u82b1\uff09", "zh_TW": "\u7d93\u5178\uff08\u7b97\u540c\u82b1\uff09"}, "naturals": {}, "wheel": "lowest"}');
CREATE INDEX open_matches ON matches (id) WHERE ended IS NULL;
COMMIT;
