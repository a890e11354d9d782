import { runReadmeExample } from "@nightloom/testkit";
import { expect, it } from "vitest";

it("prints what the README's example promises", () => {
  const { printed, promised } = runReadmeExample("tracer");
  expect(printed).toEqual(promised);
});
