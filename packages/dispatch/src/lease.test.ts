import { join } from "node:path";
import { openForge } from "@nightloom/forge";
import { createRepository, scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, it, vi } from "vitest";
import { createLease, RunLost } from "./lease.ts";

it("lets a conductor that has lost its job read the forge, but neither post nor push", async () => {
  const folder = writeFiles(scratchFolder(), { "issues/1-task.md": "---\ntitle: Task\nlabels: []\n---\n" });
  const url = createRepository(join(folder, "shop"), { "README.md": "# Shop\n" });
  const forge = await openForge({
    kind: "local",
    url,
    issues: join(folder, "issues"),
    stateDir: scratchFolder(),
  });
  const push = vi.fn();
  let isHeld = true;
  const lease = createLease(async () => isHeld);
  const comment = (key) => lease.write(forge, (whole) => whole.upsertComment(1, key, "Hello"));

  await comment("while-held");
  isHeld = false;
  await expect(comment("too-late")).rejects.toThrow(RunLost);
  await expect(lease.push({ push }, { commit: "", branch: "" })).rejects.toThrow(RunLost);
  expect(push).not.toHaveBeenCalled();
  expect(await forge.listComments(1)).toHaveLength(1);
});
