import { join } from "node:path";
import { openForge } from "@nightloom/forge";
import { createRepository, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, it, vi } from "vitest";
import { RunLost } from "../run/outcome.ts";
import { fenced } from "./fence.ts";

it("lets a conductor that has lost its job read the forge, but neither post nor push", async () => {
  const folder = writeFiles(scratchFolder(), { "issues/1-task.md": "---\ntitle: Task\nlabels: []\n---\n" });
  const url = createRepository(join(folder, "shop"), { "README.md": "# Shop\n" });
  const forge = await openForge({
    kind: "local",
    url,
    issues: join(folder, "issues"),
    stateDir: scratchFolder(),
  });
  const tracker = { name: "shop", forge };
  const push = vi.fn();
  let isHeld = true;
  const site = fenced(
    {
      repos: [
        { forge, tracker },
        { forge, tracker },
      ],
      mirror: async () => ({ push }),
    },
    { confirm: async () => isHeld },
  );
  const [repo, other] = site.repos;
  expect(repo.tracker).toBe(other.tracker);

  await repo.tracker.forge.addComment(1, "first", "While it was held");
  isHeld = false;
  await expect(repo.tracker.forge.addComment(1, "second", "Too late")).rejects.toThrow(RunLost);
  await expect(repo.forge.setLabels(1, { add: ["agent:failed"] })).rejects.toThrow(RunLost);
  await expect((await site.mirror(repo)).push({ commit: "", branch: "" })).rejects.toThrow(RunLost);
  expect(push).not.toHaveBeenCalled();
  expect(await repo.forge.listComments(1)).toHaveLength(1);
  expect((await repo.forge.getIssue(1)).labels).toEqual([]);
});
