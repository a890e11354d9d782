import { expect, it } from "vitest";
import { launchdAgent, systemdUnits } from "./timer-units.ts";

const job = {
  command: ["/bin/node", 'a "b" $c 5% <&>'],
  folder: "/my 100%",
  pool: "/p",
  keysFile: "/keys",
  environment: {},
};

it("keeps odd characters as text in a systemd unit and in a launchd agent", () => {
  const [service] = Object.values(systemdUnits(job, "/config").files);
  expect(service).toContain('ExecStart="/bin/node" "a \\"b\\" $$c 5%% <&>"\n');
  expect(service).toContain("WorkingDirectory=/my 100%%\n");
  expect(Object.values(launchdAgent(job, "/home").files)[0]).toContain(
    '<string>a "b" $c 5% &#60;&#38;&#62;</string>',
  );
});

it("refuses a path that would add a line to a unit", () => {
  expect(() => systemdUnits({ ...job, folder: "/a\nExecStartPre=x" }, "/config")).toThrow(
    "control character",
  );
});
