import { expect, it, vi } from "vitest";
import { databaseClock } from "./database-clock.ts";

it("keeps the database's time on a machine whose own is wrong, also after that is put right", async () => {
  let [server, machine] = [5_000_000, 1_000_000];
  const clock = await databaseClock({ now: async () => server }, () => machine);
  [server, machine] = [server + 500, machine + 500];
  expect(clock()).toBe(server);

  machine = server;
  await vi.waitFor(() => expect(clock()).toBe(server));
});
