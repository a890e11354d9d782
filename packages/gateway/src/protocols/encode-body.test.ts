import * as fc from "fast-check";
import { expect, it } from "vitest";
import { encodeBody } from "./encode-body.ts";
import { readRequest } from "./read-request.ts";

const long = JSON.stringify({ role: "user", content: 'a "quote" \\ ]} é '.repeat(2000) });

function encode(text, change = (messages) => messages) {
  const { request } = readRequest("chat", Buffer.from(text));
  const fitted = {
    ...request.body,
    model: "other",
    messages: change(structuredClone(request.body.messages)),
  };
  const encoded = encodeBody(fitted, request);
  expect(JSON.parse([encoded].flat().join(""))).toEqual(JSON.parse(JSON.stringify(fitted)));
  return encoded;
}

it("sends the client's own bytes for unchanged messages, whatever stands around them", async () => {
  await fc.assert(
    fc.property(fc.json(), fc.json(), fc.json(), (before, inside, after) => {
      const messages = `[ ${long},\n{"extra": ${inside}} ]`;
      const text = `\ufeff{"a": ${before}, "model": "messages", "messages" : ${messages}, "z": {"messages": [${after}]}}`;
      expect(Buffer.concat(encode(text)).includes(messages)).toBe(true);
    }),
  );
});

it("takes the messages that were read and metered when the name comes twice", () => {
  encode(`{"model": "m", "messages": [${long}], "m\\u0065ssages": [{"role": "user", "content": "short"}]}`);
});

it.each([
  ["a field is added", ([first]) => [{ ...first, name: "x" }]],
  ["a field is dropped", ([{ content }]) => [{ content }]],
  ["a field is blanked", ([first]) => [{ ...first, role: undefined }]],
  ["a message is added", ([first]) => [first, first]],
])("writes the messages anew when %s", (_, change) => {
  expect(encode(`{"model": "m", "messages": [${long}]}`, change)).toBeTypeOf("string");
});
