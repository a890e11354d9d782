// The only scripted part of the example: what the models reply. Each reply depends on the request alone.
import { councilReply, type ProviderRequest, type Reply } from "@nightloom/testkit";

type Edit = { path: string; oldText: string; newText: string; says: string };

const FIXES: Record<string, Edit> = {
  // This passes the tests, and is wrong for a line with no quantity.
  1: {
    path: "src/cart.js",
    oldText: "line.cents,",
    newText: "line.cents * line.quantity,",
    says: "TITLE: Count quantities in the subtotal\nThe subtotal added each line once. It now multiplies each line by its quantity.",
  },
  2: {
    path: "src/cart.js",
    oldText: "cents - (cents * percent) / 100",
    newText: "Math.round(cents - (cents * percent) / 100)",
    says: "A discounted amount is now rounded to whole cents.",
  },
  3: {
    path: "src/slug.js",
    oldText: '.replace(" ", "-")',
    newText: '.trim().replace(/\\s+/g, "-")',
    says: "Every run of spaces now becomes one dash.",
  },
};

/** By issue: the function that its test calls, the file that has it, the test's name and what it expects. */
const TESTS: Record<string, [name: string, file: string, title: string, expected: string]> = {
  1: ["subtotal", "cart", "counts each item of a line", "([{ cents: 250, quantity: 3 }]), 750"],
  2: ["discounted", "cart", "rounds a discount to whole cents", "(999, 15), 849"],
  3: ["slug", "slug", "joins every word", '("Extra Dark  Roast"), "extra-dark-roast"'],
};

function testFile(issue: string): { path: string; content: string } {
  const [name, file, title, expected] = TESTS[issue] ?? [];
  const content = `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${name} } from "../src/${file}.js";

test("${title}", () => assert.equal(${name}${expected}));
`;
  return { path: `test/issue-${issue}.test.js`, content };
}

const MEND: Edit = {
  path: "src/cart.js",
  oldText: "line.quantity,",
  newText: "(line.quantity ?? 1),",
  says: "The subtotal added each line once. It now multiplies each line by its quantity. A line with none, as in saved carts, counts as one item.",
};

const FINDING = {
  file: "src/cart.js",
  quote: "line.cents * line.quantity",
  severity: "major",
  title: "A line with no quantity makes the subtotal NaN",
  evidence: "The task says that saved carts have such lines, and cents * undefined is NaN.",
} as const;

const RATE_LIMIT = {
  status: 429,
  headers: { "retry-after": "600" },
  message: "Rate limit reached for requests",
};

export function playModels(request: ProviderRequest): Reply {
  const findings = request.prompt.includes(`+ ${FINDING.quote},`) ? [FINDING] : [];
  return councilReply(request.prompt, { findings }) ?? playBuilder(request);
}

function playBuilder({ model, messages, prompt }: ProviderRequest): Reply {
  const issue = /# Issue #(\d+)/.exec(messages[0]?.text ?? "")?.[1] ?? "";
  const fix = prompt.includes(FINDING.title) ? MEND : FIXES[issue];
  if (!fix) return "The script has no reply for this task.";

  const { path, oldText, newText, says } = fix;
  const step = messages
    .slice(messages.findLastIndex(({ role }) => role === "user"))
    .filter(({ role }) => role === "assistant").length;
  if (model === "coder-small" && step > 0) return RATE_LIMIT;
  const calls = [
    { name: "read", input: { path } },
    { name: "write", input: testFile(issue) },
    { name: "edit", input: { path, edits: [{ oldText, newText }] } },
    { name: "bash", input: { command: `node --test test/issue-${issue}.test.js` } },
  ];
  const call = calls[step];
  return call ? { toolCalls: [call] } : says;
}
