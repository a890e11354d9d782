import { scratchFolder } from "@nightloom/testkit";
import { parse } from "shell-quote";
import { expect, test } from "vitest";
import type { Confinement } from "./backend.ts";
import { createProxy } from "./network/proxy.ts";
import { seatbelt, seatbeltRules } from "./seatbelt.ts";

const confinement = (rules?: string[]): Confinement => ({
  launch: { argv: ["sh", "-c", "echo 'a b'"], cwd: "/state/run [1]/work", env: { HOME: "/state/home" } },
  view: {
    mounts: [
      { path: "/opt/tools", access: "read" },
      { path: "/opt/tools/.env", access: "none" },
      { path: "/state/run [1]/work", access: "write" },
      { path: "/Users/me", access: "scratch" },
    ],
    links: [{ path: "/var", target: "private/var" }],
  },
  folder: scratchFolder(),
  network: rules && { rules, proxy: createProxy(rules, {}) },
  processes: 100,
});

test("macOS is told to deny all but the view, and all the network but the proxy and the listed ports", () => {
  const given = confinement(["example.test", "localhost:5432"]);
  const writable = ["/state/run [1]/work", `${given.folder}/tmp`];
  expect(seatbeltRules(given, 4000)).toMatchObject({
    readConfig: {
      denyOnly: ["/"],
      literalDenyOnly: ["/opt/tools/.env", "/Users/me"],
      literalAllowWithinDeny: ["/dev", "/var", "/opt/tools", ...writable],
    },
    writeConfig: { literalAllowOnly: writable },
    needsNetworkRestriction: true,
    allowLocalPorts: [4000, 5432],
    allowLocalBinding: false,
  });
  expect(seatbeltRules(confinement(["localhost:*"]), 4000).allowLocalBinding).toBe(true);
  expect(seatbeltRules(confinement(), undefined).needsNetworkRestriction).toBe(false);
});

test("the library makes a profile of that, for a command that is sent to the proxy", async () => {
  const given = confinement([]);
  const { launch } = await seatbelt.wrap(given);
  given.network?.proxy.close();
  const words = parse(launch.argv[2] ?? "").map(String);
  const [, , profile = "", , , command = ""] = words.slice(words.indexOf("/usr/bin/sandbox-exec"));
  const { port } = new URL(launch.env.HTTPS_PROXY ?? "");
  expect(profile.match(/\(allow network.*remote ip.*/g)).toEqual([
    `(allow network-outbound (remote ip "localhost:${port}"))`,
  ]);
  expect(profile).not.toContain("(allow network*)");
  expect(profile).toMatch(/\(deny file-read\*\s+\(subpath "\/"\)/);
  expect(profile).toMatch(/\(allow file-write\*[^;]*\(subpath "\/state\/run \[1\]\/work"\)/);
  expect(parse(command).slice(-3)).toEqual(given.launch.argv);
});
