import type { Run } from "@nightloom/runs";
import type { Author, Committer } from "@nightloom/worker";
import type { Repo } from "../site.ts";

const WITH_NO_ACCOUNT: Author = { name: "Nightloom", email: "nightloom@localhost" };

/** Who makes a run's commits: `commit.author`, or else the token's account, so that the forge knows them. */
export async function committerOf({ settings, forge }: Repo, run: Run): Promise<Committer> {
  const { author: written, signOff, signingKey } = settings.commit;
  const [, name, email] = /^(.*?) *<(.*)>$/.exec(written ?? "") ?? [];
  const author = name && email ? { name, email } : ((await forge.readAccount()) ?? WITH_NO_ACCOUNT);
  return { author, signOff, signingKey, at: run.updatedAt };
}
