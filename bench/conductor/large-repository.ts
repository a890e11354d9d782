import { join } from "node:path";
import { git } from "@nightloom/testkit";
import { readTimeline, readTraceFile } from "@nightloom/tracer";
import { execa } from "execa";
import { figure } from "../report.ts";
import { drain, megabytes, piNight } from "./nights.ts";

/** Works on a clone of the clone, so that the given one gets no branch. */
export async function measureLargeRepository(source: string): Promise<void> {
  await using night = await piNight(2, {
    repo: { url: "large.git", chain: "build-test", checks: ['du -sk . > "$SHARED/size"'] },
  });
  git(process.cwd(), "clone", "--quiet", "--bare", source, join(night.folder, "large.git"));
  const large = join(night.folder, "large.git");
  const files = (await execa("git", ["ls-tree", "-r", "HEAD"], { cwd: large, lines: true })).stdout.length;
  figure(
    "a large repository",
    `${files} files, ${git(large, "rev-list", "--count", "HEAD")} commits, ${await megabytes(large)}`,
  );

  night.fileIssue(2, { labels: [] });
  for (const name of ["its first run", "a later run"]) {
    const [run] = await drain(night, 1);
    const { spans } = await readTimeline(readTraceFile(join(night.stateDir, "trace.db")), run?.id ?? "");
    const took = spans.map(
      ({ parentId, name, startedAt, endedAt }) =>
        `${parentId ? name : "in all"} ${(((endedAt ?? startedAt) - startedAt) / 1000).toFixed(1)} s`,
    );
    figure(name, took.join(", "));
    night.fileIssue(2);
  }
  figure("disk for the mirror, once", await megabytes(join(night.stateDir, "mirrors")));
  figure(
    "disk for a working copy, before setup",
    `${(Number.parseInt(night.readShared("size"), 10) / 1024).toFixed(1)} MB`,
  );
  figure("disk that two ended runs keep", await megabytes(join(night.stateDir, "runs")));
}
