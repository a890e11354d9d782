// The same queue of agents that mostly wait, drained by one conductor and by four.
import { setTimeout as sleep } from "node:timers/promises";
import { figure, target } from "../report.ts";
import { drain, type Servers, setStage } from "./stage.ts";

const ISSUES = 8;

export async function measureScaling(servers: Servers, waitSeconds: number): Promise<void> {
  async function secondsWith(conductors: number): Promise<number> {
    await using stage = await setStage(servers, {
      issues: ISSUES,
      calls: 1,
      waitSeconds,
      limits: { workers: 1 },
    });
    const seconds = await drain(
      Array.from({ length: conductors }, (_, at) => stage.machine(`machine-${at}`)),
    );
    const pulls = (await stage.repository.pulls()).length;
    if (pulls !== ISSUES) throw new Error(`${pulls} pull requests for ${ISSUES} issues`);
    figure(
      `${ISSUES} issues of ${waitSeconds} s on ${conductors} × 1 worker, start to exit`,
      `${seconds.toFixed(1)} s`,
    );
    return seconds;
  }
  // Side by side to save time, but out of step, so that each is busy while the other's agents wait.
  const [one, four] = await Promise.all([
    secondsWith(1),
    sleep(waitSeconds * 250).then(() => secondsWith(4)),
  ]);
  target("four conductors against one", one / four, { atLeast: 3.5 });
}
