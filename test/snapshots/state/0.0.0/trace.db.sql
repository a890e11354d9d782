PRAGMA user_version = 1;
PRAGMA application_id = 0;
CREATE TABLE records (
     seq integer primary key, at integer not null, id text not null, type text not null,
     runId text, spanId text, name text not null, status text, attributes text not null
   );
INSERT INTO "records" VALUES (1, 1798204425505, '61fd6540e33ebb9e', 'run-start', 'shop-1-7a9126', NULL, 'Add a greeting', NULL, '{"host":"example","pid":17411,"repo":"shop","issue":1,"machine":"example"}');
INSERT INTO "records" VALUES (2, 1798204425561, '61fd6540e33ebb9f', 'run-start', 'shop-2-5f8af9', NULL, 'Paint it', NULL, '{"host":"example","pid":17411,"repo":"shop","issue":2,"machine":"example"}');
INSERT INTO "records" VALUES (3, 1798204426103, '61fd6540e33ebba0', 'span-start', 'shop-1-7a9126', '61fd6540e33ebb9e', 'prepare', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (4, 1798204426407, '61fd6540e33ebba1', 'span-start', 'shop-2-5f8af9', '61fd6540e33ebb9f', 'prepare', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (5, 1798204427875, '61fd6540e33ebba2', 'log', 'shop-1-7a9126', '61fd6540e33ebba0', 'log', NULL, '{"text":"starts from main at 0f495b3d"}');
INSERT INTO "records" VALUES (6, 1798204427936, '61fd6540e33ebba3', 'span-end', 'shop-1-7a9126', '61fd6540e33ebba0', 'prepare', 'ok', '{"outcome":"passed","head":"0f495b3d532fb6a7215fdf6bab172a1a5b8c668f"}');
INSERT INTO "records" VALUES (7, 1798204427936, '61fd6540e33ebba4', 'span-start', 'shop-1-7a9126', '61fd6540e33ebb9e', 'build', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (8, 1798204427949, '61fd6540e33ebba5', 'log', 'shop-2-5f8af9', '61fd6540e33ebba1', 'log', NULL, '{"text":"starts from main at 0f495b3d"}');
INSERT INTO "records" VALUES (9, 1798204427950, '61fd6540e33ebba6', 'span-end', 'shop-2-5f8af9', '61fd6540e33ebba1', 'prepare', 'ok', '{"outcome":"passed","head":"0f495b3d532fb6a7215fdf6bab172a1a5b8c668f"}');
INSERT INTO "records" VALUES (10, 1798204427954, '61fd6540e33ebba7', 'span-start', 'shop-2-5f8af9', '61fd6540e33ebb9f', 'build', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (11, 1798204428743, '61fd6540e33ebba8', 'event', 'shop-1-7a9126', '61fd6540e33ebba4', 'progress', NULL, '{"text":"build, attempt 1, on pool"}');
INSERT INTO "records" VALUES (12, 1798204428745, '61fd6540e33ebba9', 'event', 'shop-1-7a9126', '61fd6540e33ebba4', 'tiering', NULL, '{"role":"builder","tier":"pool","reason":"The role has no tier and uses the pool.","risk":"standard","signals":{"chainWeight":0,"words":6,"promptWeight":-1,"sum":-1,"reasons":["chain build-test-review (0)","6 words (-1)"]}}');
INSERT INTO "records" VALUES (13, 1798204428924, '61fd6540e33ebbaa', 'event', 'shop-2-5f8af9', '61fd6540e33ebba7', 'progress', NULL, '{"text":"build, attempt 1, on pool"}');
INSERT INTO "records" VALUES (14, 1798204428924, '61fd6540e33ebbab', 'event', 'shop-2-5f8af9', '61fd6540e33ebba7', 'tiering', NULL, '{"role":"builder","tier":"pool","reason":"The role has no tier and uses the pool.","risk":"standard","signals":{"chainWeight":0,"words":5,"promptWeight":-1,"sum":-1,"reasons":["chain build-test-review (0)","5 words (-1)"]}}');
INSERT INTO "records" VALUES (15, 1798204431444, '61fd6540e33ebbac', 'event', 'shop-1-7a9126', '61fd6540e33ebba4', 'model.call', NULL, '{"slot":"acme/alpha","selector":"pool","inputTokens":1,"outputTokens":2,"cachedTokens":0,"cost":0.000011,"waitMs":71,"durationMs":1930,"failovers":[]}');
INSERT INTO "records" VALUES (16, 1798204432152, '61fd6540e33ebbad', 'span-end', 'shop-2-5f8af9', '61fd6540e33ebba7', 'build', 'paused', '{"outcome":"blocked","head":"0f495b3d532fb6a7215fdf6bab172a1a5b8c668f"}');
INSERT INTO "records" VALUES (17, 1798204432153, '61fd6540e33ebbae', 'event', 'shop-2-5f8af9', '61fd6540e33ebb9f', 'progress', NULL, '{"text":"blocked on a question: Which colour?"}');
INSERT INTO "records" VALUES (18, 1798204432160, '61fd6540e33ebbaf', 'run-end', 'shop-2-5f8af9', '61fd6540e33ebb9f', 'Paint it', 'paused', '{}');
INSERT INTO "records" VALUES (19, 1798204433117, '61fd6540e33ebbb0', 'span-end', 'shop-1-7a9126', '61fd6540e33ebba4', 'build', 'ok', '{"outcome":"passed","head":"c048ce039ecc231353464321397857a8a0a66f3d"}');
INSERT INTO "records" VALUES (20, 1798204433117, '61fd6540e33ebbb1', 'span-start', 'shop-1-7a9126', '61fd6540e33ebb9e', 'test', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (21, 1798204433230, '61fd6540e33ebbb2', 'event', 'shop-1-7a9126', '61fd6540e33ebbb1', 'progress', NULL, '{"text":"check passed: true"}');
INSERT INTO "records" VALUES (22, 1798204433245, '61fd6540e33ebbb3', 'span-end', 'shop-1-7a9126', '61fd6540e33ebbb1', 'test', 'ok', '{"outcome":"passed","head":"c048ce039ecc231353464321397857a8a0a66f3d"}');
INSERT INTO "records" VALUES (23, 1798204433245, '61fd6540e33ebbb4', 'span-start', 'shop-1-7a9126', '61fd6540e33ebb9e', 'review', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (24, 1798204433256, '61fd6540e33ebbb5', 'event', 'shop-1-7a9126', '61fd6540e33ebbb4', 'progress', NULL, '{"text":"review of c048ce03"}');
INSERT INTO "records" VALUES (25, 1798204434516, '61fd6540e33ebbb6', 'event', 'shop-1-7a9126', '61fd6540e33ebbb4', 'model.call', NULL, '{"slot":"acme/beta","selector":"acme/beta","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":21,"durationMs":256,"failovers":[]}');
INSERT INTO "records" VALUES (26, 1798204434586, '61fd6540e33ebbb7', 'event', 'shop-1-7a9126', '61fd6540e33ebbb4', 'model.call', NULL, '{"slot":"acme/gamma","selector":"acme/gamma","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":23,"durationMs":307,"failovers":[]}');
INSERT INTO "records" VALUES (27, 1798204434649, '61fd6540e33ebbb8', 'event', 'shop-1-7a9126', '61fd6540e33ebbb4', 'model.call', NULL, '{"slot":"acme/omega","selector":"acme/omega","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":23,"durationMs":369,"failovers":[]}');
INSERT INTO "records" VALUES (28, 1798204434836, '61fd6540e33ebbb9', 'event', 'shop-1-7a9126', '61fd6540e33ebbb4', 'model.call', NULL, '{"slot":"acme/delta","selector":"acme/delta","inputTokens":347,"outputTokens":17,"cachedTokens":0,"cost":0.000432,"waitMs":2,"durationMs":96,"failovers":[]}');
INSERT INTO "records" VALUES (29, 1798204434971, '61fd6540e33ebbba', 'event', 'shop-1-7a9126', '61fd6540e33ebbb4', 'progress', NULL, '{"text":"verdict: ship, from acme/beta, acme/gamma, acme/omega"}');
INSERT INTO "records" VALUES (30, 1798204434978, '61fd6540e33ebbbb', 'span-end', 'shop-1-7a9126', '61fd6540e33ebbb4', 'review', 'ok', '{"outcome":"passed","head":"c048ce039ecc231353464321397857a8a0a66f3d"}');
INSERT INTO "records" VALUES (31, 1798204434978, '61fd6540e33ebbbc', 'span-start', 'shop-1-7a9126', '61fd6540e33ebb9e', 'deliver', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (32, 1798204437340, '61fd6540e33ebbbd', 'span-end', 'shop-1-7a9126', '61fd6540e33ebbbc', 'deliver', 'ok', '{"outcome":"ended","head":"c048ce039ecc231353464321397857a8a0a66f3d"}');
INSERT INTO "records" VALUES (33, 1798204437341, '61fd6540e33ebbbe', 'event', 'shop-1-7a9126', '61fd6540e33ebb9e', 'progress', NULL, '{"text":"ready on nightloom/1-add-a-greeting: /example/state/forge/shop/pull-requests/1-add-a-greeting.md"}');
INSERT INTO "records" VALUES (34, 1798204437353, '61fd6540e33ebbbf', 'run-end', 'shop-1-7a9126', '61fd6540e33ebb9e', 'Add a greeting', 'ok', '{}');
CREATE INDEX recordsByRun on records (runId);
CREATE TABLE runs (
     id text primary key, name text not null, status text not null,
     startedAt integer not null, changedAt integer not null
   ) without rowid;
INSERT INTO "runs" VALUES ('shop-1-7a9126', 'Add a greeting', 'ok', 1798204425505, 1798204437353);
INSERT INTO "runs" VALUES ('shop-2-5f8af9', 'Paint it', 'paused', 1798204425561, 1798204432160);
CREATE INDEX runsByAge on runs (changedAt);
CREATE TABLE notified (key text primary key, kind text not null, at integer not null) without rowid;
CREATE TABLE outbox (
     target text not null, id text not null, at integer not null, message text not null,
     primary key (target, id)
   );
