import { expect, test } from "vitest";
import { explainConnections } from "./explain.ts";

test.each([
  ["Error: connect ECONNREFUSED 127.0.0.1:5432", '`network: [defaults, "localhost:6379", "localhost:5432"]`'],
  ['connection to server at "localhost" (127.0.0.1), port 5432 failed: Connection refused', "localhost:5432"],
  ["curl: (7) Failed to connect to localhost port 8080 after 0 ms", "localhost:8080"],
  ["getaddrinfo EAI_AGAIN db.invalid", "`network: open`"],
  ["Error: listen EPERM: operation not permitted 127.0.0.1", '"localhost:*"'],
])("%s is explained", (output, advice) => {
  expect(explainConnections(output, ["defaults", "localhost:6379"])).toEqual([
    expect.stringContaining(advice),
  ]);
});

test.each(["connect ECONNREFUSED 127.0.0.1:6379", "expected 1 to be 2"])(
  "%s is not the sandbox's doing",
  (output) => {
    expect(explainConnections(output, ["localhost:6379"])).toEqual([]);
  },
);
