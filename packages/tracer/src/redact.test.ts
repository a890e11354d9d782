import * as fc from "fast-check";
import { expect, it } from "vitest";
import { cleanAttributes } from "./clean-attributes.ts";
import { createRedactor } from "./redact.ts";

const { redact } = createRedactor();
const tail = "a1B2c3D4".repeat(4);

it.each([
  [`key sk-ant-api03-${tail}.`, "key [redacted]."],
  [`ghp_${tail} github_pat_${tail}`, "[redacted] [redacted]"],
  [JSON.stringify(`keys:\nghp_${tail}`), '"keys:\\n[redacted]"'],
  [`\x1b[32mghp_${tail}`, "\x1b[32m[redacted]"],
  [`Authorization: Bearer ${tail}`, "Authorization: [redacted]"],
  ["postgres://me:p@ss@host/db", "postgres://me:[redacted]@host/db"],
  [`-----BEGIN RSA PRIVATE KEY-----\n${tail}\n-----END RSA PRIVATE KEY-----\nnext`, "[redacted]\nnext"],
])("redacts the shape of a key in %j", (text, clean) => {
  expect(redact(text)).toBe(clean);
});

it.each([
  "nightloom/7-fix-task-list-ordering-in-the-cart",
  "npm_config_registry_mirror_setting",
  "Basic internationalization support",
  "http://127.0.0.1:8080/@scope/name",
  '{"url":"http://localhost:3000","author":"me@example.invalid"}',
])("leaves %j alone", (text) => {
  expect(redact(text)).toBe(text);
});

it("redacts a secret as it appears in a URL or in JSON, until the last holder forgets it", () => {
  const redactor = createRedactor();
  const secret = 'a/b"c+d=';
  const [first, second] = [redactor.add([`${secret}\n`]), redactor.add([secret])];
  first();
  expect(redactor.redact(`${encodeURIComponent(secret)} ${JSON.stringify(secret)}`)).toBe(
    '[redacted] "[redacted]"',
  );
  second();
  expect(redactor.redact(secret)).toBe(secret);
});

it("leaves no part of a secret, wherever it is and wherever the text is cut", async () => {
  const secrets = fc.stringMatching(/^[Q-Z]{8,40}$/);
  await fc.assert(
    fc.property(secrets, fc.nat(200), fc.nat(200), (secret, before, after) => {
      const redactor = createRedactor();
      redactor.add([secret.slice(0, 6), secret]);
      const text = "a".repeat(before) + secret + "b".repeat(after);
      const attributes = {
        text,
        [text]: [{ error: Object.assign(new Error(text), { stack: text }) }],
        map: new Map([[text, text]]),
      };
      expect(JSON.stringify(cleanAttributes(attributes, redactor.redact, 100))).not.toMatch(/[Q-Z]/);
    }),
  );
});

it("redacts by an attribute's name, but keeps counts of tokens", () => {
  const attributes = {
    apiKey: "short",
    headers: { "X-Api-Key": "k", "set-cookie": ["a=b"] },
    AWS_SECRET_ACCESS_KEY: "k",
    inputTokens: 5,
    tokenEnv: "SHOP_TOKEN",
  };
  expect(cleanAttributes(attributes, redact, 100)).toEqual({
    ...attributes,
    apiKey: "[redacted]",
    headers: { "X-Api-Key": "[redacted]", "set-cookie": "[redacted]" },
    AWS_SECRET_ACCESS_KEY: "[redacted]",
  });
});

it("turns any value into JSON that reads back the same", async () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withNullPrototype: true,
  });
  await fc.assert(
    fc.property(anything, (value) => {
      const json = JSON.stringify(cleanAttributes({ value }, redact, 100));
      expect(JSON.stringify(JSON.parse(json))).toBe(json);
    }),
  );
});

it("bounds a value that contains itself many times", () => {
  const wide = [];
  wide.push(...Array(1000).fill(wide));
  expect(JSON.stringify(cleanAttributes({ wide }, redact, 100)).length).toBeLessThan(20_000);
});

it("records the error of a value that throws when it is read", () => {
  const value = {
    toJSON() {
      throw new Error("closed");
    },
  };
  expect(cleanAttributes({ value }, redact, 100)).toEqual({ unreadable: "closed" });
});
