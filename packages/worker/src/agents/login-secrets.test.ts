import { scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { loginRedactor, loginSecrets } from "./login-secrets.ts";

test("the values of a login file are secrets, also after the agent has renewed them", async () => {
  const HOME = scratchFolder();
  const logIn = (accessToken: string) => {
    const login = {
      accessToken,
      refreshToken: "dummy-refresh",
      scopes: ["user:inference"],
      plan: "enterprise",
    };
    writeFiles(HOME, { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth: login }) });
  };
  const agent = { use: "claude", path: process.execPath, login: "own" } as const;
  logIn("dummy-first");
  const redact = loginRedactor([], `${HOME}/.claude/.credentials.json`);
  expect(await redact("dummy-first enterprise")).toBe("[redacted] enterprise");
  logIn("dummy-renewed");
  expect(redact("dummy-first dummy-renewed")).toBe("[redacted] [redacted]");
  expect(loginSecrets(agent, { HOME })).toEqual(["dummy-first", "dummy-refresh", "dummy-renewed"]);
  expect(loginSecrets({ ...agent, login: "gateway" }, { HOME })).toEqual([]);
});
