import { expect, it } from "vitest";
import { apiRootOf } from "../github/github-client.ts";
import { cleanToken, parseAddress } from "./address.ts";

it.each([
  ["https://github.com/acme/shop.js.git/", "https://api.github.com", "https://github.com/acme/shop.js.git"],
  ["git@github.com:acme/shop.js.git", "https://api.github.com", "git@github.com:acme/shop.js.git"],
  [
    "ssh://git@ssh.github.com:443/acme/shop.js",
    "https://api.github.com",
    "ssh://git@ssh.github.com:443/acme/shop.js",
  ],
  ["https://acme.ghe.com/acme/shop.js", "https://api.acme.ghe.com", "https://acme.ghe.com/acme/shop.js.git"],
  [
    "http://me@git.example:81/code/acme/shop.js",
    "http://git.example:81/code/api/v3",
    "http://git.example:81/code/acme/shop.js.git",
  ],
])("reads %s", (url, root, cloneUrl) => {
  const address = parseAddress(url);
  expect(address).toMatchObject({ owner: "acme", name: "shop.js", cloneUrl });
  expect(apiRootOf(address.site)).toBe(root);
});

it("refuses a URL with no repository, and a broken token without quoting it", () => {
  expect(() => parseAddress("https://git.example/acme")).toThrow(/OWNER\/NAME/);
  expect(cleanToken(" secret\r\n")).toBe("secret");
  expect(() => cleanToken("sec\nret")).toThrow(/^the forge's token holds a space/);
});
