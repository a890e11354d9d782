import { peer, runBin, startPostgres, writeFiles } from "@nightloom/testkit";
import { describe, expect, it, vi } from "vitest";
import { openStage, startBoard } from "./stage.ts";
import { playStory } from "./story.ts";

const postgres = peer("postgres");
const listed = ({ runs, holds }) =>
  [...runs, ...holds].map((each) => `${each.issue} ${each.state ?? each.reason}`);

const FAILED = { kind: "failed", cause: "attempts" };

describe("the board's read API", () => {
  it("sorts every run and hold under one of the morning's questions", async () => {
    await using stage = await openStage();
    const pull = (state) => ({ pullRequest: { number: 1, url: "/a/report.md", state, pushedAt: 0 } });
    stage.rewind(5 * 24 * 60);
    await stage.addRun({
      issue: 1,
      title: "Failed long ago, and left the queue",
      status: FAILED,
      wanted: false,
    });
    await stage.addRun({ issue: 2, title: "Failed long ago, and still queued", status: FAILED });
    stage.rewind(0);
    await stage.addRun({ issue: 3, title: "Draft", status: { kind: "given-up" }, ...pull("open") });
    await stage.addRun({ issue: 4, title: "Ready", ...pull("open") });
    await stage.addRun({
      issue: 5,
      title: "A draft that was merged",
      status: { kind: "given-up" },
      ...pull("merged"),
    });
    await stage.addRun({ issue: 6, title: "Parked", status: { kind: "parked", cause: "outage" } });
    await stage.addRun({
      issue: 7,
      title: "Left by a crash",
      status: { kind: "running", conductor: "gone" },
    });
    await stage.addRun({ issue: 8, title: "To be tried again", status: FAILED, retry: "kept" });
    const hold = (issue, reason, kind) => ({ repo: "shop", issue, reason, holder: { kind }, since: 0 });
    const holds = [
      hold(2, "attempts", "person"),
      hold(4, "open-pull-request", "limit"),
      hold(8, "attempts", "person"),
      hold(9, "bad-declaration", "person"),
      hold(10, "paused", "person"),
      ...Array.from({ length: 70 }, (_, at) => hold(100 + at, "workers", "limit")),
    ];
    await stage.store.controls.update("lastPass", () => ({ at: 0, holds, problems: ["The forge is down."] }));
    writeFiles(stage.folder, { "pool.txt": "acme/large ceil:x\n" });

    await using board = await startBoard(stage.folder);
    const { needsYou, ready, running, held, problems } = await board.get("overview");
    expect(listed(needsYou)).toEqual(["3 draft", "2 failed", "9 bad-declaration"]);
    expect(listed(ready)).toEqual(["4 ready"]);
    expect(ready.runs[0].pullRequest).toEqual({ number: 1 });
    expect(running.total).toBe(0);
    expect(listed(held).slice(0, 4)).toEqual(["6 parked", "7 interrupted", "8 failed", "10 paused"]);
    expect([held.holds.length, held.total]).toEqual([50, 74]);
    expect(problems).toEqual(["The forge is down.", expect.stringContaining("pool.txt:1")]);

    writeFiles(stage.folder, { "pool.txt": "keyless/large\n" });
    expect((await board.get("overview")).slots).toMatchObject([
      { state: "benched", reason: "KEYLESS_API_KEY is not set" },
    ]);

    for (const [query, found] of Object.entries({
      "state=done": ["4 ready", "5 merged"],
      "state=running": ["7 interrupted"],
      "state=done&issue=5": ["5 merged"],
      "shown=done": [],
      "shown=running": [],
      "shown=ready": ["4 ready"],
      "shown=interrupted": ["7 interrupted"],
    }))
      expect(listed({ ...(await board.get(`runs?${query}`)), holds: [] }).sort(), query).toEqual(found);
    expect(await board.get("runs?limit=7")).toMatchObject({ more: true });
    expect(await board.get("runs?limit=x")).toEqual({
      error: "limit must be a whole number from 1 to 1000.",
    });
    expect(await board.get("runs/größe-1")).toEqual({ error: 'No run is called "größe-1".' });
  });

  it("lists a stack together and from the bottom, and says each run's place", async () => {
    await using stage = await openStage();
    const pullRequest = { number: 1, url: "/a/report.md", state: "open", pushedAt: 0 };
    await stage.addRun({ issue: 2, pullRequest, stack: { below: [{ issue: 5 }] } });
    await stage.addRun({ issue: 3, pullRequest });
    await stage.addRun({ issue: 5, pullRequest });
    await using board = await startBoard(stage.folder);
    const { ready } = await board.get("overview");
    expect(listed(ready)).toEqual(["5 ready", "2 ready", "3 ready"]);
    expect(ready.runs[1].stack).toBe("It is number 2 in a stack. Review and merge #5 first.");
  });

  it("counts all that needs a person, however many there are", async () => {
    await using stage = await openStage();
    const statuses = [
      FAILED,
      { kind: "blocked", cause: "question" },
      { kind: "cancelled", cause: "by-user" },
    ];
    for (let issue = 1; issue <= 180; issue++) await stage.addRun({ issue, status: statuses[issue % 3] });
    // Each run holds its own issue, and 55 more issues have none.
    const holds = Array.from({ length: 235 }, (_, at) => ({
      ...{ repo: "shop", issue: at + 1, reason: "bad-declaration", holder: { kind: "person" }, since: 0 },
    }));
    await stage.store.controls.update("lastPass", () => ({ at: 0, holds, problems: [] }));

    await using board = await startBoard(stage.folder);
    const { needsYou, held } = await board.get("overview");
    expect([needsYou.total, needsYou.runs.length, needsYou.holds.length]).toEqual([175, 50, 50]);
    expect([held.total, held.holds[0].runId]).toEqual([60, "shop-2-a1b2c3"]);
    expect((await board.get("runs?shown=question&limit=100")).runs).toHaveLength(60);
  });

  it("gives each step the word that the command line gives it", async () => {
    await using stage = await openStage();
    await playStory(stage);
    await using board = await startBoard(stage.folder);
    const id = "shop-41-a1b2c3";
    const print = async (...args) => (await runBin("conductor", args, { cwd: stage.folder })).stdout;
    const words = (steps) => steps.map(({ status }) => status);

    const { timeline } = JSON.parse(await print("show", id, "--json"));
    expect(words(timeline)).toEqual(words((await board.get(`runs/${id}`)).steps));
    expect(await print("show", id)).toContain("review (sent-back");
    expect(await print("tail", id, "--no-follow", "--lines", "1000")).toContain("review: sent-back");
  });

  it("counts days in the reader's zone, and its three sums agree", async () => {
    await using stage = await openStage();
    await playStory(stage);
    await using board = await startBoard(stage.folder);
    const { total, days, issues, otherIssues, models, now } = await board.get("spend?days=30&offset=330");
    const sum = (rows) => rows.reduce((all, { cost }) => all + cost, 0);

    expect(total).toBeCloseTo(60.11);
    for (const rows of [days, models, [...issues, otherIssues]]) expect(sum(rows)).toBeCloseTo(total);
    expect(days).toHaveLength(30);
    expect(new Date(days.at(-1).day).toISOString()).toContain("T18:30:00");
    expect(now - days.at(-1).day).toBeLessThan(86_400_000);
    expect(issues[0]).toMatchObject({ title: "Store prices as cents", cost: 4.62 });

    const rest = await board.get("spend?days=30&offset=330&skip=12");
    expect([rest.issues.length, sum(rest.issues)]).toEqual([
      otherIssues.count,
      expect.closeTo(otherIssues.cost),
    ]);
  });

  it.skipIf(postgres.absent)(`shows a fleet's night, and who has each run ${postgres.note}`, async () => {
    const server = await startPostgres();
    await using _server = { [Symbol.asyncDispose]: server.close };
    await using stage = await openStage({ database: await server.createDatabase() });
    await playStory(stage);
    await stage.addRun({
      issue: 50,
      title: "Waits for a machine",
      status: { kind: "queued" },
      host: undefined,
    });
    const member = { pid: 1, workers: 1, lastsMs: 600_000 };
    await stage.store.roster.join({ ...member, id: "a", machine: "studio", place: "studio" });
    await stage.store.roster.join({ ...member, id: "b", machine: "attic", place: "attic" });
    await using board = await startBoard(stage.folder);

    await vi.waitFor(async () => {
      const { running, held, conductors } = await board.get("overview");
      expect(conductors.toSorted()).toEqual(["attic", "studio"]);
      expect(running.runs).toMatchObject([{ machine: "studio", doing: "edit src/session/merge-carts.ts" }]);
      expect(listed(held)).toEqual(["50 queued", "48 lane"]);
    }, 60_000);
    const { steps, reviews } = await board.get("runs/shop-41-a1b2c3");
    expect(steps.map(({ status }) => status).join(" ")).toBe("ok ok ok sent-back ok ok ok ok");
    expect(reviews[0].findings[0].votes).toMatchObject([{ vote: "agree" }, { vote: "neutral" }]);
    expect((await board.get("spend?days=30")).total).toBeCloseTo(60.11);

    await vi.waitFor(async () => {
      const { files } = await board.get("runs/shop-41-a1b2c3/diff");
      expect(files.map(({ path }) => path)).toEqual(["src/cart.ts", "test/cart.test.ts"]);
    }, 60_000);

    await stage.store.roster.leave("a");
    expect(listed((await board.get("overview")).held)).toContain("47 interrupted");
    expect((await board.get("runs/shop-47-a1b2c3")).steps.at(-1).status).toBe("interrupted");
  });
});
