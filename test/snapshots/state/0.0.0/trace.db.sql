PRAGMA user_version = 1;
PRAGMA application_id = 0;
CREATE TABLE records (
     seq integer primary key, at integer not null, id text not null, type text not null,
     runId text, spanId text, name text not null, status text, attributes text not null
   );
INSERT INTO "records" VALUES (1, 1798205281044, '12388076f71d8e44', 'run-start', 'shop-1-e0065f', NULL, 'Add a greeting', NULL, '{"host":"example","pid":7606,"repo":"shop","issue":1,"machine":"example"}');
INSERT INTO "records" VALUES (2, 1798205281055, '12388076f71d8e45', 'run-start', 'shop-2-4c9003', NULL, 'Paint it', NULL, '{"host":"example","pid":7606,"repo":"shop","issue":2,"machine":"example"}');
INSERT INTO "records" VALUES (3, 1798205281310, '12388076f71d8e46', 'span-start', 'shop-1-e0065f', '12388076f71d8e44', 'prepare', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (4, 1798205281342, '12388076f71d8e47', 'span-start', 'shop-2-4c9003', '12388076f71d8e45', 'prepare', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (5, 1798205281709, '12388076f71d8e48', 'log', 'shop-1-e0065f', '12388076f71d8e46', 'log', NULL, '{"text":"starts from main at ce664c2d"}');
INSERT INTO "records" VALUES (6, 1798205281722, '12388076f71d8e49', 'span-end', 'shop-1-e0065f', '12388076f71d8e46', 'prepare', 'ok', '{"outcome":"passed","head":"ce664c2d4d9894f6f7f7ba33a1254ad9f3785c4b"}');
INSERT INTO "records" VALUES (7, 1798205281722, '12388076f71d8e4a', 'span-start', 'shop-1-e0065f', '12388076f71d8e44', 'build', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (8, 1798205281895, '12388076f71d8e4b', 'log', 'shop-2-4c9003', '12388076f71d8e47', 'log', NULL, '{"text":"starts from main at ce664c2d"}');
INSERT INTO "records" VALUES (9, 1798205281907, '12388076f71d8e4c', 'span-end', 'shop-2-4c9003', '12388076f71d8e47', 'prepare', 'ok', '{"outcome":"passed","head":"ce664c2d4d9894f6f7f7ba33a1254ad9f3785c4b"}');
INSERT INTO "records" VALUES (10, 1798205281915, '12388076f71d8e4d', 'span-start', 'shop-2-4c9003', '12388076f71d8e45', 'build', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (11, 1798205282381, '12388076f71d8e4e', 'event', 'shop-1-e0065f', '12388076f71d8e4a', 'progress', NULL, '{"text":"build, attempt 1, on pool"}');
INSERT INTO "records" VALUES (12, 1798205282393, '12388076f71d8e4f', 'event', 'shop-1-e0065f', '12388076f71d8e4a', 'tiering', NULL, '{"role":"builder","tier":"pool","reason":"The role has no tier and uses the pool.","risk":"standard","signals":{"chainWeight":0,"words":6,"promptWeight":-1,"sum":-1,"reasons":["chain build-test-review (0)","6 words (-1)"]}}');
INSERT INTO "records" VALUES (13, 1798205282458, '12388076f71d8e50', 'event', 'shop-2-4c9003', '12388076f71d8e4d', 'progress', NULL, '{"text":"build, attempt 1, on pool"}');
INSERT INTO "records" VALUES (14, 1798205282459, '12388076f71d8e51', 'event', 'shop-2-4c9003', '12388076f71d8e4d', 'tiering', NULL, '{"role":"builder","tier":"pool","reason":"The role has no tier and uses the pool.","risk":"standard","signals":{"chainWeight":0,"words":5,"promptWeight":-1,"sum":-1,"reasons":["chain build-test-review (0)","5 words (-1)"]}}');
INSERT INTO "records" VALUES (15, 1798205283359, '12388076f71d8e52', 'log', 'shop-2-4c9003', '12388076f71d8e4d', 'log', NULL, '{"text":"NEEDS ANSWER: Which colour?"}');
INSERT INTO "records" VALUES (16, 1798205283525, '12388076f71d8e53', 'event', 'shop-1-e0065f', '12388076f71d8e4a', 'model.call', NULL, '{"slot":"acme/alpha","selector":"pool","inputTokens":1,"outputTokens":2,"cachedTokens":0,"cost":0.000011,"waitMs":17,"durationMs":690,"failovers":[]}');
INSERT INTO "records" VALUES (17, 1798205283931, '12388076f71d8e54', 'span-end', 'shop-2-4c9003', '12388076f71d8e4d', 'build', 'paused', '{"outcome":"blocked","head":"ce664c2d4d9894f6f7f7ba33a1254ad9f3785c4b"}');
INSERT INTO "records" VALUES (18, 1798205283931, '12388076f71d8e55', 'event', 'shop-2-4c9003', '12388076f71d8e45', 'progress', NULL, '{"text":"blocked on a question: Which colour?"}');
INSERT INTO "records" VALUES (19, 1798205283949, '12388076f71d8e56', 'run-end', 'shop-2-4c9003', '12388076f71d8e45', 'Paint it', 'paused', '{}');
INSERT INTO "records" VALUES (20, 1798205284533, '12388076f71d8e57', 'span-end', 'shop-1-e0065f', '12388076f71d8e4a', 'build', 'ok', '{"outcome":"passed","head":"0cb4d864a964b5295ba710475fa4edf5d4d835e0"}');
INSERT INTO "records" VALUES (21, 1798205284539, '12388076f71d8e58', 'span-start', 'shop-1-e0065f', '12388076f71d8e44', 'test', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (22, 1798205284710, '12388076f71d8e59', 'event', 'shop-1-e0065f', '12388076f71d8e58', 'progress', NULL, '{"text":"check passed: true"}');
INSERT INTO "records" VALUES (23, 1798205284725, '12388076f71d8e5a', 'span-end', 'shop-1-e0065f', '12388076f71d8e58', 'test', 'ok', '{"outcome":"passed","head":"0cb4d864a964b5295ba710475fa4edf5d4d835e0"}');
INSERT INTO "records" VALUES (24, 1798205284725, '12388076f71d8e5b', 'span-start', 'shop-1-e0065f', '12388076f71d8e44', 'review', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (25, 1798205284726, '12388076f71d8e5c', 'event', 'shop-1-e0065f', '12388076f71d8e5b', 'progress', NULL, '{"text":"review of 0cb4d864"}');
INSERT INTO "records" VALUES (26, 1798205285373, '12388076f71d8e5d', 'event', 'shop-1-e0065f', '12388076f71d8e5b', 'model.call', NULL, '{"slot":"acme/gamma","selector":"acme/gamma","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":2,"durationMs":45,"failovers":[]}');
INSERT INTO "records" VALUES (27, 1798205285442, '12388076f71d8e5e', 'event', 'shop-1-e0065f', '12388076f71d8e5b', 'model.call', NULL, '{"slot":"acme/beta","selector":"acme/beta","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":2,"durationMs":114,"failovers":[]}');
INSERT INTO "records" VALUES (28, 1798205285464, '12388076f71d8e5f', 'event', 'shop-1-e0065f', '12388076f71d8e5b', 'model.call', NULL, '{"slot":"acme/omega","selector":"acme/omega","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":16,"durationMs":135,"failovers":[]}');
INSERT INTO "records" VALUES (29, 1798205285603, '12388076f71d8e60', 'event', 'shop-1-e0065f', '12388076f71d8e5b', 'model.call', NULL, '{"slot":"acme/delta","selector":"acme/delta","inputTokens":347,"outputTokens":17,"cachedTokens":0,"cost":0.000432,"waitMs":2,"durationMs":99,"failovers":[]}');
INSERT INTO "records" VALUES (30, 1798205285709, '12388076f71d8e61', 'event', 'shop-1-e0065f', '12388076f71d8e5b', 'progress', NULL, '{"text":"verdict: ship, from acme/beta, acme/gamma, acme/omega"}');
INSERT INTO "records" VALUES (31, 1798205285718, '12388076f71d8e62', 'span-end', 'shop-1-e0065f', '12388076f71d8e5b', 'review', 'ok', '{"outcome":"passed","head":"0cb4d864a964b5295ba710475fa4edf5d4d835e0"}');
INSERT INTO "records" VALUES (32, 1798205285718, '12388076f71d8e63', 'span-start', 'shop-1-e0065f', '12388076f71d8e44', 'deliver', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (33, 1798205286857, '12388076f71d8e64', 'span-end', 'shop-1-e0065f', '12388076f71d8e63', 'deliver', 'ok', '{"outcome":"ended","head":"0cb4d864a964b5295ba710475fa4edf5d4d835e0"}');
INSERT INTO "records" VALUES (34, 1798205286857, '12388076f71d8e65', 'event', 'shop-1-e0065f', '12388076f71d8e44', 'progress', NULL, '{"text":"ready on nightloom/1-add-a-greeting: /example/state/forge/shop/pull-requests/1-add-a-greeting.md"}');
INSERT INTO "records" VALUES (35, 1798205286868, '12388076f71d8e66', 'run-end', 'shop-1-e0065f', '12388076f71d8e44', 'Add a greeting', 'ok', '{}');
CREATE INDEX recordsByRun on records (runId);
CREATE TABLE runs (
     id text primary key, name text not null, status text not null,
     startedAt integer not null, changedAt integer not null
   ) without rowid;
INSERT INTO "runs" VALUES ('shop-1-e0065f', 'Add a greeting', 'ok', 1798205281044, 1798205286868);
INSERT INTO "runs" VALUES ('shop-2-4c9003', 'Paint it', 'paused', 1798205281055, 1798205283949);
CREATE INDEX runsByAge on runs (changedAt);
CREATE TABLE notified (key text primary key, kind text not null, at integer not null) without rowid;
CREATE TABLE outbox (
     target text not null, id text not null, at integer not null, message text not null,
     primary key (target, id)
   );
