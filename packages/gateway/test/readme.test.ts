import { runReadmeExample } from "@nightloom/testkit";
import { expect, it } from "vitest";

it("runs the README's example", () => {
  const { printed, promised } = runReadmeExample("gateway");
  expect(printed).toEqual(promised);
});
