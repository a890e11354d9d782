import { peer, startGitea, type TestForge } from "@nightloom/testkit";
import { afterAll, beforeAll, describe } from "vitest";
import { keepsTheContract } from "./contract.ts";
import { keepsTheHostedContract } from "./hosted-contract.ts";

const gitea = peer("gitea");

describe.skipIf(gitea.absent)(`Gitea ${gitea.note}`, () => {
  let server: TestForge;
  beforeAll(async () => {
    server = await startGitea({ pageSize: 5 });
  });
  afterAll(() => server.close());

  keepsTheContract(() => server.createRepository());
  keepsTheHostedContract(() => server, 5);
});
