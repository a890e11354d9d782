import { QUEUE_LABEL, readForQueue } from "@nightloom/dispatch";
import { chooseRepo, type Globals, openSite, readConfig, requireRepos } from "../open-site.ts";
import { printPreview } from "../print/approach.ts";

export async function queue(options: Globals, issue: number): Promise<void> {
  const config = readConfig(options);
  requireRepos(config);
  await using site = await openSite(config);
  const withTrackers = site.repos.filter(({ name, tracker }) => tracker.name === name);
  const preview = await readForQueue(site, chooseRepo(site, options.repo, withTrackers), issue);

  await preview.label();
  printPreview({ ...preview, issue }, options);
  if (!options.json) console.log(`Queued: it has the label ${QUEUE_LABEL}.`);
}
