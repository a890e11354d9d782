import { expect, it } from "vitest";
import { nameRemover, namesOf } from "./blind.ts";

const blind = (id: string, text: string, material = "") =>
  nameRemover(namesOf({ id, family: "acme" }), material)(text);

it.each([
  ["host/sonar", "I am Sonar, by Acme.", "I am [name], by [name]."],
  [
    "host/maker/bard-ballad-4.5",
    "Bard Ballad (bard-ballad-4.5) by Maker",
    "[name] [name] ([name]) by [name]",
  ],
  ["host/large", "host/large sees a large loop", "[name] sees a large loop"],
])("takes the signature of %s out of a text", (id, text, expected) => {
  expect(blind(id, text)).toBe(expected);
});

it("leaves a name that the material itself uses", () => {
  expect(blind("host/sonar", "host/sonar: sonar() throws", "+ sonar();")).toBe("[name]: sonar() throws");
});
