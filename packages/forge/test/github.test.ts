import { peer, startGitHub, type TestForge } from "@nightloom/testkit";
import { afterAll, beforeAll, describe } from "vitest";
import { keepsTheContract } from "./contract.ts";
import { keepsTheHostedContract } from "./hosted-contract.ts";

const emulator = peer("emulate");

describe.skipIf(emulator.absent)(`GitHub ${emulator.note}`, () => {
  let server: TestForge;
  beforeAll(async () => {
    server = await startGitHub();
  });
  afterAll(() => server.close());

  keepsTheContract(() => server.createRepository());
  keepsTheHostedContract(() => server, 100);
});
