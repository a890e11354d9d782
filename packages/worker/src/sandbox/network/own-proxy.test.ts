import { expect, test } from "vitest";
import { ownProxyFor } from "./own-proxy.ts";

test.each([
  ["a.test", "", true],
  ["127.0.0.1", "", false],
  ["a.test", "*", false],
  ["a.corp.test", "x.test, .Corp.test", false],
  ["corp.test", "*.corp.test", false],
  ["notcorp.test", "corp.test", true],
  ["a.test", "a.test:8443", true],
  ["192.0.2.7", "192.0.2.0/24", false],
  ["a.test", "192.0.2.0/24", true],
])("%s with NO_PROXY=%s goes through the proxy: %s", (host, NO_PROXY, isProxied) => {
  const proxy = ownProxyFor({ host, port: 443 }, "https", { https_proxy: "proxy.test:3128", NO_PROXY });
  expect(proxy?.href).toBe(isProxied ? "http://proxy.test:3128/" : undefined);
});

test("a proxy that cannot be used is not passed by", () => {
  const env = { HTTPS_PROXY: "socks5://proxy.test" };
  expect(() => ownProxyFor({ host: "a.test", port: 443 }, "https", env)).toThrow("HTTPS_PROXY");
});
