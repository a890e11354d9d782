import { commitFiles, peer } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { fixture, startServer } from "./fixture.ts";

const bwrap = peer("bwrap");

test.skipIf(bwrap.absent)(
  `the base's registry can be reached, and not one that a change names ${bwrap.note}`,
  async () => {
    using ours = await startServer("ours");
    using theirs = await startServer("theirs");
    const { origin, base, latest, open, state } = await fixture({ ".npmrc": `registry=${ours.url}/\n` });
    commitFiles(origin, { ".npmrc": `registry=${theirs.url}/\n` });
    const copy = await open({ commit: await latest(), base, sandbox: { mode: "required", hidden: [state] } });
    const get = `for (const url of process.argv.slice(1)) console.log(await fetch(url).then((reply) => reply.text(), () => "unreachable"))`;
    const { output } = await copy.runCheck(`node -e '${get}' ${ours.url} ${theirs.url} 2>/dev/null`);
    expect(output).toBe("ours\nunreachable");
  },
);
