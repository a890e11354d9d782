PRAGMA user_version = 1;
PRAGMA application_id = 0;
CREATE TABLE records (
     seq integer primary key, at integer not null, id text not null, type text not null,
     runId text, spanId text, name text not null, status text, attributes text not null
   );
INSERT INTO "records" VALUES (1, 1798207327431, '27ea25f6ff763164', 'run-start', 'shop-1-9a8d25', NULL, 'Add a greeting', NULL, '{"host":"example","pid":31971,"repo":"shop","issue":1,"machine":"example"}');
INSERT INTO "records" VALUES (2, 1798207327436, '27ea25f6ff763165', 'run-start', 'shop-2-0c9988', NULL, 'Paint it', NULL, '{"host":"example","pid":31971,"repo":"shop","issue":2,"machine":"example"}');
INSERT INTO "records" VALUES (3, 1798207327654, '27ea25f6ff763166', 'span-start', 'shop-1-9a8d25', '27ea25f6ff763164', 'prepare', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (4, 1798207327692, '27ea25f6ff763167', 'span-start', 'shop-2-0c9988', '27ea25f6ff763165', 'prepare', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (5, 1798207327821, '27ea25f6ff763168', 'log', 'shop-1-9a8d25', '27ea25f6ff763166', 'log', NULL, '{"text":"starts from main at d8088aeb"}');
INSERT INTO "records" VALUES (6, 1798207327835, '27ea25f6ff763169', 'span-end', 'shop-1-9a8d25', '27ea25f6ff763166', 'prepare', 'ok', '{"outcome":"passed","head":"d8088aeb81ecf8e1fb804024db8d9f0b74a526fe"}');
INSERT INTO "records" VALUES (7, 1798207327835, '27ea25f6ff76316a', 'span-start', 'shop-1-9a8d25', '27ea25f6ff763164', 'build', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (8, 1798207327993, '27ea25f6ff76316b', 'event', 'shop-1-9a8d25', '27ea25f6ff76316a', 'progress', NULL, '{"text":"build, attempt 1, on pool"}');
INSERT INTO "records" VALUES (9, 1798207328004, '27ea25f6ff76316c', 'event', 'shop-1-9a8d25', '27ea25f6ff76316a', 'tiering', NULL, '{"role":"builder","tier":"pool","reason":"The role has no tier and uses the pool.","risk":"standard","signals":{"chainWeight":0,"words":6,"promptWeight":-1,"sum":-1,"reasons":["chain build-test-review (0)","6 words (-1)"]}}');
INSERT INTO "records" VALUES (10, 1798207328090, '27ea25f6ff76316d', 'log', 'shop-2-0c9988', '27ea25f6ff763167', 'log', NULL, '{"text":"starts from main at d8088aeb"}');
INSERT INTO "records" VALUES (11, 1798207328108, '27ea25f6ff76316e', 'span-end', 'shop-2-0c9988', '27ea25f6ff763167', 'prepare', 'ok', '{"outcome":"passed","head":"d8088aeb81ecf8e1fb804024db8d9f0b74a526fe"}');
INSERT INTO "records" VALUES (12, 1798207328108, '27ea25f6ff76316f', 'span-start', 'shop-2-0c9988', '27ea25f6ff763165', 'build', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (13, 1798207328706, '27ea25f6ff763170', 'event', 'shop-2-0c9988', '27ea25f6ff76316f', 'progress', NULL, '{"text":"build, attempt 1, on pool"}');
INSERT INTO "records" VALUES (14, 1798207328707, '27ea25f6ff763171', 'event', 'shop-2-0c9988', '27ea25f6ff76316f', 'tiering', NULL, '{"role":"builder","tier":"pool","reason":"The role has no tier and uses the pool.","risk":"standard","signals":{"chainWeight":0,"words":5,"promptWeight":-1,"sum":-1,"reasons":["chain build-test-review (0)","5 words (-1)"]}}');
INSERT INTO "records" VALUES (15, 1798207328897, '27ea25f6ff763172', 'event', 'shop-1-9a8d25', '27ea25f6ff76316a', 'model.call', NULL, '{"slot":"acme/alpha","selector":"pool","inputTokens":1,"outputTokens":2,"cachedTokens":0,"cost":0.000011,"waitMs":9,"durationMs":566,"failovers":[]}');
INSERT INTO "records" VALUES (16, 1798207329185, '27ea25f6ff763173', 'log', 'shop-2-0c9988', '27ea25f6ff76316f', 'log', NULL, '{"text":"NEEDS ANSWER: Which colour?"}');
INSERT INTO "records" VALUES (17, 1798207329617, '27ea25f6ff763174', 'span-end', 'shop-2-0c9988', '27ea25f6ff76316f', 'build', 'paused', '{"outcome":"blocked","head":"d8088aeb81ecf8e1fb804024db8d9f0b74a526fe"}');
INSERT INTO "records" VALUES (18, 1798207329619, '27ea25f6ff763175', 'event', 'shop-2-0c9988', '27ea25f6ff763165', 'progress', NULL, '{"text":"blocked on a question: Which colour?"}');
INSERT INTO "records" VALUES (19, 1798207329626, '27ea25f6ff763176', 'run-end', 'shop-2-0c9988', '27ea25f6ff763165', 'Paint it', 'paused', '{}');
INSERT INTO "records" VALUES (20, 1798207329882, '27ea25f6ff763177', 'span-end', 'shop-1-9a8d25', '27ea25f6ff76316a', 'build', 'ok', '{"outcome":"passed","head":"79aafba5d800cc9faa1be676824735f4f9255c78"}');
INSERT INTO "records" VALUES (21, 1798207329882, '27ea25f6ff763178', 'span-start', 'shop-1-9a8d25', '27ea25f6ff763164', 'test', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (22, 1798207329942, '27ea25f6ff763179', 'event', 'shop-1-9a8d25', '27ea25f6ff763178', 'progress', NULL, '{"text":"check passed: true"}');
INSERT INTO "records" VALUES (23, 1798207329954, '27ea25f6ff76317a', 'span-end', 'shop-1-9a8d25', '27ea25f6ff763178', 'test', 'ok', '{"outcome":"passed","head":"79aafba5d800cc9faa1be676824735f4f9255c78"}');
INSERT INTO "records" VALUES (24, 1798207329954, '27ea25f6ff76317b', 'span-start', 'shop-1-9a8d25', '27ea25f6ff763164', 'review', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (25, 1798207329961, '27ea25f6ff76317c', 'event', 'shop-1-9a8d25', '27ea25f6ff76317b', 'progress', NULL, '{"text":"review of 79aafba5"}');
INSERT INTO "records" VALUES (26, 1798207330170, '27ea25f6ff76317d', 'event', 'shop-1-9a8d25', '27ea25f6ff76317b', 'model.call', NULL, '{"slot":"acme/gamma","selector":"acme/gamma","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":7,"durationMs":29,"failovers":[]}');
INSERT INTO "records" VALUES (27, 1798207330206, '27ea25f6ff76317e', 'event', 'shop-1-9a8d25', '27ea25f6ff76317b', 'model.call', NULL, '{"slot":"acme/beta","selector":"acme/beta","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":6,"durationMs":67,"failovers":[]}');
INSERT INTO "records" VALUES (28, 1798207330228, '27ea25f6ff76317f', 'event', 'shop-1-9a8d25', '27ea25f6ff76317b', 'model.call', NULL, '{"slot":"acme/omega","selector":"acme/omega","inputTokens":478,"outputTokens":19,"cachedTokens":0,"cost":0.000573,"waitMs":14,"durationMs":88,"failovers":[]}');
INSERT INTO "records" VALUES (29, 1798207330270, '27ea25f6ff763180', 'event', 'shop-1-9a8d25', '27ea25f6ff76317b', 'model.call', NULL, '{"slot":"acme/delta","selector":"acme/delta","inputTokens":347,"outputTokens":17,"cachedTokens":0,"cost":0.000432,"waitMs":2,"durationMs":21,"failovers":[]}');
INSERT INTO "records" VALUES (30, 1798207330308, '27ea25f6ff763181', 'event', 'shop-1-9a8d25', '27ea25f6ff76317b', 'progress', NULL, '{"text":"verdict: ship, from acme/beta, acme/gamma, acme/omega"}');
INSERT INTO "records" VALUES (31, 1798207330309, '27ea25f6ff763182', 'span-end', 'shop-1-9a8d25', '27ea25f6ff76317b', 'review', 'ok', '{"outcome":"passed","head":"79aafba5d800cc9faa1be676824735f4f9255c78"}');
INSERT INTO "records" VALUES (32, 1798207330309, '27ea25f6ff763183', 'span-start', 'shop-1-9a8d25', '27ea25f6ff763164', 'deliver', NULL, '{"attempt":1}');
INSERT INTO "records" VALUES (33, 1798207330765, '27ea25f6ff763184', 'span-end', 'shop-1-9a8d25', '27ea25f6ff763183', 'deliver', 'ok', '{"outcome":"ended","head":"79aafba5d800cc9faa1be676824735f4f9255c78"}');
INSERT INTO "records" VALUES (34, 1798207330765, '27ea25f6ff763185', 'event', 'shop-1-9a8d25', '27ea25f6ff763164', 'progress', NULL, '{"text":"ready on nightloom/1-add-a-greeting: /example/state/forge/shop/pull-requests/1-add-a-greeting.md"}');
INSERT INTO "records" VALUES (35, 1798207330765, '27ea25f6ff763186', 'run-end', 'shop-1-9a8d25', '27ea25f6ff763164', 'Add a greeting', 'ok', '{}');
CREATE INDEX recordsByRun on records (runId);
CREATE TABLE runs (
     id text primary key, name text not null, status text not null,
     startedAt integer not null, changedAt integer not null
   ) without rowid;
INSERT INTO "runs" VALUES ('shop-1-9a8d25', 'Add a greeting', 'ok', 1798207327431, 1798207330765);
INSERT INTO "runs" VALUES ('shop-2-0c9988', 'Paint it', 'paused', 1798207327436, 1798207329626);
CREATE INDEX runsByAge on runs (changedAt);
CREATE TABLE notified (key text primary key, kind text not null, at integer not null) without rowid;
CREATE TABLE outbox (
     target text not null, id text not null, at integer not null, message text not null,
     primary key (target, id)
   );
