import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createNight } from "@nightloom/testkit";
import { describe, expect, it, vi } from "vitest";
import { openStage, startBoard } from "./stage.ts";

describe("serving the board", () => {
  it("takes another port when its own is in use, unless --port named it", async () => {
    await using other = createServer().listen(0, "127.0.0.1");
    await once(other, "listening");
    const { port } = other.address();
    await using night = await createNight({ issues: {}, config: { board: { port } } });

    const refused = await night.conductor("board", "--port", String(port));
    expect([refused.exitCode, refused.stderr]).toEqual([
      2,
      expect.stringContaining(`Port ${port} is not free`),
    ]);
    expect(existsSync(night.stateDir)).toBe(false);

    await using daemon = await startBoard(night.folder, ["run"], night.env);
    await vi.waitFor(async () => expect((await daemon.get("overview")).lastPassAt).toBeDefined(), 60_000);
    expect(statSync(join(night.stateDir, "board-token")).mode & 0o777).toBe(0o600);

    await using second = await startBoard(night.folder, ["board"]);
    expect(new URL(second.url).search).toBe(new URL(daemon.url).search);
    expect((await second.get("overview")).conductors).toHaveLength(1);
    expect((await second.stop("SIGINT")).exitCode).toBe(130);
    expect(await daemon.stop("SIGTERM")).toMatchObject({
      exitCode: 143,
      stderr: expect.stringContaining(`Port ${port} is not free, so the board takes another.`),
    });
  });

  it("comes back on the port and with the token that an open page has", async () => {
    const other = createServer().listen(0, "127.0.0.1");
    await once(other, "listening");
    const { port } = other.address();
    await using stage = await openStage({ board: { port } });
    const first = await startBoard(stage.folder, ["board"]);
    await first.stop("SIGKILL");
    await using second = await startBoard(stage.folder, ["board"]);
    expect(second.url).toBe(first.url);

    // A page may be open on the configured port too, from before that was taken.
    await once(other.close(), "close");
    const early = `http://127.0.0.1:${port}/${new URL(first.url).search}`;
    await vi.waitFor(async () => expect((await fetch(early)).status).toBe(200), 60_000);
  });

  it("serves none for --once or --drain, or when it is switched off", async () => {
    await using night = await createNight({ issues: {} });
    for (const mode of ["--once", "--drain"]) {
      expect(await night.conductor("run", mode)).toMatchObject({
        exitCode: 0,
        stderr: expect.not.stringContaining("board"),
      });
    }

    night.configure({ config: { board: { enabled: false } } });
    const before = (await night.json("status")).conductor.lastPassAt;
    const daemon = night.conductor("run");
    await vi
      .waitFor(async () => expect((await night.json("status")).conductor.lastPassAt).not.toBe(before), 60_000)
      .finally(() => daemon.kill());
    expect((await daemon).stderr).not.toContain("board");
    expect(existsSync(join(night.stateDir, "board-token"))).toBe(false);
  });
});
