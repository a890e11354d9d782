import { expect, test } from "vitest";
import { howToAllow, howToInstall } from "./advice.ts";

const machine = (release: string, settings: Record<string, string> = {}, isContainer = false) => ({
  release,
  isContainer,
  sysctl: (name: string) => settings[name],
});
const RESTRICTED = { "kernel.apparmor_restrict_unprivileged_userns": "1" };

test.each([
  [machine("ID=debian"), /^install it with `sudo apt install bubblewrap`$/],
  [machine('ID="rocky"\nID_LIKE="rhel centos"'), /dnf install/],
  [machine("ID=ubuntu", RESTRICTED), /apt install bubblewrap.*bwrap-userns-restrict/],
  [machine("ID=alpine", {}, true), /apk add.*systempaths=unconfined/],
  [machine(""), /your system's package/],
])("the way to install bubblewrap fits the machine: %#", (facts, advice) => {
  expect(howToInstall(facts)).toMatch(advice);
});

test.each([
  [machine("ID=ubuntu", RESTRICTED), "apparmor_parser -r"],
  [machine("ID=ubuntu", RESTRICTED, true), "--security-opt seccomp=unconfined"],
  [machine("ID=debian", { "kernel.unprivileged_userns_clone": "0" }), "unprivileged_userns_clone=1"],
  [machine("ID=rhel", { "user.max_user_namespaces": "0" }), "max_user_namespaces=15000"],
])("the way to let bubblewrap work fits the machine: %#", (facts, advice) => {
  expect(howToAllow(facts)).toContain(advice);
});
