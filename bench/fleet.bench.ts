// A fleet on real PostgreSQL and Gitea: its statements, how it scales, and what faults do to it.
// FLEET_PARTS=faults FLEET_ISSUES=40 and FLEET_WAIT=5 make a short trial.
import { peer, startGitea, startPostgres } from "@nightloom/testkit";
import { surviveFaults } from "./fleet/faults.ts";
import { measureScaling } from "./fleet/scaling.ts";
import { countStatements } from "./fleet/statements.ts";
import { figure } from "./report.ts";

const { FLEET_PARTS = "statements,scaling,faults", FLEET_ISSUES = 500, FLEET_WAIT = 40 } = process.env;

const missing = [peer("postgres"), peer("gitea")].find(({ absent }) => absent);
if (missing) figure("not measured", missing.note);
else {
  await using gitea = await startGitea();
  const postgres = await startPostgres();
  try {
    await postgres.query("alter system set shared_preload_libraries = pg_stat_statements");
    await postgres.stop().then(postgres.start);
    const servers = { postgres, gitea };
    if (FLEET_PARTS.includes("statements")) await countStatements(servers);
    if (FLEET_PARTS.includes("scaling")) await measureScaling(servers, Number(FLEET_WAIT));
    if (FLEET_PARTS.includes("faults")) await surviveFaults(servers, Number(FLEET_ISSUES));
  } finally {
    await postgres.close();
  }
}
