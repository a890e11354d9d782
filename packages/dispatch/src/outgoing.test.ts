import { expect, it, vi } from "vitest";
import { createLease } from "./lease.ts";
import { guardConductor, guardLease } from "./outgoing.ts";

const TOKEN = `ghp_${"a1".repeat(18)}`;

it("takes keys out of forge writes, commit messages and notices, and leaves names alone", async () => {
  const sent = vi.fn();
  const report = vi.fn();
  const conductor = guardConductor({
    site: { repos: [] },
    machine: { secrets: ["staging"], mirror: async () => ({ commit: sent, carry: sent }) },
    output: { tracer: { notify: sent }, report },
  });
  const lease = guardLease(
    conductor,
    createLease(async () => true),
  );
  const forge = { upsertPullRequest: sent, addedLater: sent };
  const mirror = await conductor.machine.mirror({});

  await lease.write(forge, (whole) =>
    whole.upsertPullRequest({ base: "staging", title: TOKEN, body: "staging" }),
  );
  await lease.write(forge, (whole) => whole.addedLater(7, [{ text: `Is ${TOKEN} right?` }]));
  await mirror.commit({ message: TOKEN });
  await mirror.carry({ message: TOKEN });
  conductor.output.tracer.notify({ title: TOKEN });
  await lease.write(forge, (whole) => whole.addedLater("Nothing to hide."));

  expect(sent.mock.calls).toEqual([
    [{ base: "staging", title: "[redacted]", body: "[redacted]" }],
    [7, [{ text: "Is [redacted] right?" }]],
    [{ message: "[redacted]" }],
    [{ message: "[redacted]" }],
    [{ title: "[redacted]" }],
    ["Nothing to hide."],
  ]);
  expect(report).toHaveBeenCalledTimes(5);
});

it("counts the login of a role's own agent among the secrets", () => {
  const settings = {
    agent: { use: "pi" },
    roleAgents: { builder: { use: "claude", path: process.execPath, login: "own" } },
  };
  const env = { HOME: process.env.HOME, CLAUDE_CODE_OAUTH_TOKEN: "dummy-claude-login" };
  const { machine } = guardConductor({
    site: { repos: [{ settings }] },
    machine: { secrets: [], env },
    output: { tracer: {} },
  });
  expect(machine.secrets).toContain("dummy-claude-login");
});
