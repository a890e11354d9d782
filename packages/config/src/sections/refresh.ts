import { word } from "../fields.ts";

export const refresh = word("auto", "off")
  .default("off")
  .describe("auto: the conductor's daemon refreshes the pool on a schedule.");
