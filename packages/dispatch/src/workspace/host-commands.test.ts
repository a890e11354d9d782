import { scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { sharedCommands } from "./host-commands.ts";

const folder = writeFiles(scratchFolder(), { "seed.sh": "cp seed $NIGHTLOOM_WORKING_COPY", "up.sh": "up" });

test.each([
  [["compose up"], ["compose down"], ["compose up", "compose down"]],
  [["sh up.sh", "./seed.sh"], ["down"], ["sh up.sh", "down"]],
  [["up -p $NIGHTLOOM_RUN"], ["down -p $NIGHTLOOM_RUN"], []],
  [["npm run seed"], [], []],
])("of %j and %j, runs share %j", (before, after, shared) => {
  expect([...sharedCommands({ before, after }, folder)]).toEqual(shared);
});
