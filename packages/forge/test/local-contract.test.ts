import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, createRepository, git, scratchFolder, writeFiles } from "@nightloom/testkit";
import { describe } from "vitest";
import { keepsTheContract } from "./contract.ts";

function createSite() {
  const root = scratchFolder();
  const clone = createRepository(join(root, "clone"), { "README.md": "# Shop\n" });
  const url = join(root, "shop.git");
  git(root, "clone", "--bare", clone, url);
  git(clone, "remote", "add", "origin", url);
  const issues = writeFiles(join(root, "issues"), { "README.md": "# Issues\n" });
  const stateDir = join(root, "state");
  const branchOf = (number) => `nightloom/${number}-fix-the-cart`;
  const fetch = () => {
    git(clone, "fetch", "--prune");
    return clone;
  };
  let made = 0;

  return {
    options: { kind: "local", url, issues, stateDir },
    fetch,
    createIssue({ title, body = "", labels = [] }) {
      writeFiles(issues, {
        [`${++made}-issue.md`]: `---\ntitle: ${title}\nlabels: ${labels.join(", ")}\n---\n${body}`,
      });
      return made;
    },
    push(branch, files) {
      const exists = git(fetch(), "branch", "--remotes", "--list", `origin/${branch}`) !== "";
      git(clone, "switch", "--detach", `origin/${exists ? branch : "main"}`);
      const commit = commitFiles(clone, files);
      git(clone, "push", "origin", `HEAD:refs/heads/${branch}`);
      return commit;
    },
    mergePull(number) {
      git(fetch(), "switch", "main");
      git(clone, "merge", "--squash", `origin/${branchOf(number)}`);
      commitFiles(clone, {});
      git(clone, "push", "origin", "main");
    },
    comment: (number, body) =>
      writeFiles(stateDir, { [`comments/${number}/${Date.now() + 1000}-user-note.md`]: body }),
    deleteBranch: (branch) => git(url, "branch", "-D", branch),
    editPull(number, edit) {
      const path = join(stateDir, `pull-requests/${number}-fix-the-cart.md`);
      const [, place, ...rest] = readFileSync(path, "utf8").split("\n\n");
      const { title, body } = edit({ body: rest.join("\n\n") });
      writeFileSync(path, `# ${title}\n\n${place}\n\n${body}`);
    },
    closePull: (number) => git(url, "branch", "-D", branchOf(number)),
    review: (number, { body }) =>
      writeFiles(stateDir, { [`pull-requests/${number}-fix-the-cart.feedback/note.md`]: body }),
  };
}

describe("the local forge, on a bare repository", () => keepsTheContract(createSite));
