import { generateKeyPairSync } from "node:crypto";
import { expect, it } from "vitest";
import { readAppKey } from "./app-key.ts";

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const pem = privateKey.export({ type: "pkcs1", format: "pem" });

it.each([
  ["as it is", "\n"],
  ["with Windows line ends", "\r\n"],
  ["escaped", "\\n"],
  ["as systemd hands on an unquoted value", "n"],
])("reads a key %s", (_, lineEnd) => {
  expect(readAppKey(pem.replaceAll("\n", lineEnd))).toBe(privateKey.export({ type: "pkcs8", format: "pem" }));
});

it("points to keys.env when only the first line has arrived", () => {
  expect(() => readAppKey(pem.split("\n")[0])).toThrow(/keys\.env/);
});
