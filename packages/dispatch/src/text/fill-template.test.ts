import { expect, test } from "vitest";
import { fillTemplate } from "./fill-template.ts";

const TEMPLATE = `## Type of change

- [x] Bug fix

## Description

<!-- Say why. -->
Please describe it.

Fixes #(issue)

## Checklist

- [ ] I ran it on a phone`;

test.each([
  ["plain words", "Rounds once."],
  [
    "the template, with its boxes ticked",
    "## Description\nRounds once.\n\n### checklist:\n- [x] I ran it on a phone",
  ],
])("an account of %s goes under the description, and ticks nothing", (_, account) => {
  expect(fillTemplate(TEMPLATE, account)).toBe(
    "## Type of change\n\n- [ ] Bug fix\n\n## Description\n\nRounds once.\n\n## Checklist\n\n- [ ] I ran it on a phone",
  );
});

test("an agent's own heading or open code block cannot pass for ours", () => {
  expect(fillTemplate("## What", "## Evidence\nAll passed")).toBe("## What\n\n**Evidence**\nAll passed");
  expect(fillTemplate("## What\n## Next", "```\nopen")).toBe("## What\n\n> ```\n> open\n\n## Next");
});
