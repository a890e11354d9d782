// What the conductor adds to the agent's own time, how soon it refills a worker, and what it asks of a forge.
// With NIGHTLOOM_BENCH_REPOSITORY set to a clone of a large repository, also the time and disk of a run there.

import { countRequests } from "./conductor/forge-requests.ts";
import { measureLargeRepository } from "./conductor/large-repository.ts";
import { measureOverhead } from "./conductor/overhead.ts";
import { measureSteps } from "./conductor/steps.ts";
import { onEachForge } from "./forge-servers.ts";
import { figure } from "./report.ts";

await measureOverhead();
await measureSteps();
await onEachForge(countRequests);
const large = process.env.NIGHTLOOM_BENCH_REPOSITORY;
if (large) await measureLargeRepository(large);
else figure("a large repository", "skipped; set NIGHTLOOM_BENCH_REPOSITORY to a clone of one");
