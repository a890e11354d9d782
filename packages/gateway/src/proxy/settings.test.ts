import { expect, it } from "vitest";
import { forChildren, proxyFor, readProxies } from "./settings.ts";

const [PLAIN, SECURE] = ["http://plain.test:3128", "http://secure.test:3128"];
const BOTH = { HTTP_PROXY: PLAIN, HTTPS_PROXY: SECURE };

it.each([
  ["", "https://api.example.com/v1", SECURE],
  ["", "http://api.example.com", PLAIN],
  ["", "http://localhost:11434", undefined],
  ["", "http://app.localhost", undefined],
  ["", "https://127.8.9.1", undefined],
  ["", "http://[::1]:8080", undefined],
  ["", "http://0.0.0.0:8080", undefined],
  ["", "http://localhost.example.com", PLAIN],
  ["*", "https://api.example.com", undefined],
  ["example.com", "https://example.com.", undefined],
  [" other , .EXAMPLE.com ", "https://api.example.com", undefined],
  ["other *.example.com", "https://api.example.com", undefined],
  ["example.com", "https://notexample.com", SECURE],
  ["example.com:443", "https://example.com", undefined],
  ["example.com:8443", "https://example.com", SECURE],
  ["10.0.0.0/8", "https://10.1.2.3", undefined],
  ["10.0.0.0/8,11.0.0.0/99,2.3", "https://11.1.2.3", SECURE],
  ["fd00::/8", "https://[fd00::5]", undefined],
  ["[fd00::5]:443", "https://[fd00::5]", undefined],
])("with NO_PROXY=%j, reaches %s through %s", (NO_PROXY, url, proxy) => {
  expect(proxyFor(new URL(url), readProxies({ ...BOTH, NO_PROXY }))).toBe(proxy);
});

it("reads either letter case, with or without a scheme, and gives programs both cases", () => {
  expect(readProxies({ HTTPS_PROXY: " ", NO_PROXY: "a" })).toBeUndefined();
  const proxies = readProxies({ https_proxy: "secure.test:3128\n", HTTPS_PROXY: PLAIN, no_proxy: "a" });
  const direct = "a,localhost,127.0.0.1,::1,127.0.0.0/8";
  expect(forChildren(proxies)).toEqual({
    https_proxy: SECURE,
    HTTPS_PROXY: SECURE,
    no_proxy: direct,
    NO_PROXY: direct,
  });
});

it.each(["socks5://me:hunter2@proxy.test", "http://me:hunter2@:80", "http://me:hunter2%@proxy.test"])(
  "refuses %s without repeating it",
  (HTTPS_PROXY) => {
    expect(() => readProxies({ HTTPS_PROXY })).toThrow(/^HTTPS_PROXY is not the address(?!.*hunter2)/);
  },
);
