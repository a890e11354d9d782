import { once } from "node:events";
import { createServer } from "node:http";
import { createNight, peer, startGitea, startProxy } from "@nightloom/testkit";
import { expect, onTestFinished, test } from "vitest";

const WRITE = { toolCalls: [{ name: "write", input: { path: "hello.txt", content: "Hello\n" } }] };
const READ = { toolCalls: [{ name: "bash", input: { command: "cat hello.txt" } }] };
const TOO_LARGE = "Request too large for alpha on tokens per minute (TPM): Limit 9000, Requested 30000";

test("the default agent gets its change through a night of hiccups on one model, behind a proxy", async () => {
  const replies = [
    { status: 429, headers: { "retry-after": "1" } },
    { status: 529 },
    WRITE,
    // Longer than a run sits out, so it is parked.
    { status: 429, headers: { "retry-after": "12" } },
    { status: 413, message: TOO_LARGE },
    { status: 400, body: { error: { code: "tool_use_failed", message: "Failed to call a function." } } },
    READ,
    { status: 402, message: "You requested up to 8000 tokens, but can only afford 1000." },
    { fault: "empty" },
  ];
  await using night = await createNight({
    pool: "acme/alpha\n",
    reply: () => replies.shift(),
    config: { limits: { attempts: 1, continuations: 0, pollSeconds: 600 }, gateway: { queueSeconds: 5 } },
  });
  const receiver = createServer((request, response) => request.resume().on("end", () => response.end()));
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => receiver.close().closeAllConnections());
  const received = `http://127.0.0.1:${receiver.address().port}`;
  using proxy = await startProxy({
    "acme.test": night.provider.url,
    "chat.test": received,
    "traces.test": received,
  });
  Object.assign(night.env, proxy.env, {
    OTEL_EXPORTER_OTLP_ENDPOINT: "https://traces.test",
    HOOK: "https://chat.test/hook",
  });
  const providers = { acme: { baseUrl: "https://acme.test/v1", apiKeyEnv: "ACME_KEY" } };
  night.configure({ config: { providers, notify: [{ use: "slack", urlEnv: "HOOK" }] } });

  const { stderr, exitCode } = await night.conductor("run", "--drain");
  expect([exitCode, replies, night.branches()], stderr).toEqual([0, [], ["nightloom/1-task-1"]]);
  expect(stderr).toMatch(/parked/i);
  expect(stderr).not.toContain("network is closed");
  expect(proxy.seen).toEqual(
    expect.arrayContaining([
      "https://acme.test/v1/chat/completions",
      "https://chat.test/hook",
      "https://traces.test/v1/traces",
    ]),
  );
});

const gitea = peer("gitea");

test.skipIf(gitea.absent)(`a forge and its git are reached through the proxy ${gitea.note}`, async () => {
  const forge = await startGitea();
  onTestFinished(() => forge.close());
  const remote = await forge.createRepository();
  const { kind, url, token } = remote.options;
  using proxy = await startProxy({ "forge.test": url });
  await using night = await createNight({
    issues: {},
    agent: "echo blue > a.txt",
    repo: { forge: kind, url: `https://forge.test${new URL(url).pathname}`, tokenEnv: "FORGE_TOKEN" },
    env: { FORGE_TOKEN: token, ...proxy.env },
  });
  await remote.createIssue({ title: "Paint it", labels: ["ready-for-agent"] });

  expect((await night.json("run", "--drain")).runs).toMatchObject([{ state: "done" }]);
  expect(proxy.seen.join(" ")).toMatch(/forge\.test\S+git-receive-pack.*forge\.test\/api\S+\/pulls/);
});
