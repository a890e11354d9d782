// What a person must do on this Linux machine to make bubblewrap work.
import { existsSync, readFileSync } from "node:fs";

export type Machine = {
  /** The text of /etc/os-release. */
  release: string;
  isContainer: boolean;
  /** The value of a kernel setting, if this kernel has it. */
  sysctl(name: string): string | undefined;
};

const INSTALLERS: [RegExp, string][] = [
  [/debian|ubuntu/, "sudo apt install bubblewrap"],
  [/fedora|rhel|centos/, "sudo dnf install bubblewrap"],
  [/arch/, "sudo pacman -S bubblewrap"],
  [/suse/, "sudo zypper install bubblewrap"],
  [/alpine/, "sudo apk add bubblewrap"],
  [/nixos/, "nix profile install nixpkgs#bubblewrap"],
];

const APPARMOR =
  "let it make user namespaces by loading its AppArmor profile: `sudo apt install apparmor-profiles && " +
  "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && " +
  "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`";

const CONTAINER =
  "start this container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined " +
  "--security-opt systempaths=unconfined`, so that it may make namespaces and mount /proc";

/** For a machine with no bubblewrap. It names the next obstacle too, where that is known already. */
export function howToInstall(machine: Machine): string {
  const family = (machine.release.match(/^ID(_LIKE)?=.*/gm) ?? []).join(" ");
  const command = INSTALLERS.find(([names]) => names.test(family))?.[1];
  const install = command ? `install it with \`${command}\`` : "install your system's package bubblewrap";
  const obstacle = knownObstacle(machine);
  return obstacle ? `${install}; if it is then refused, ${obstacle}` : install;
}

/** For a machine on which bubblewrap fails. */
export function howToAllow(machine: Machine): string {
  return knownObstacle(machine) ?? "allow unprivileged user namespaces for bwrap";
}

function knownObstacle({ isContainer, sysctl }: Machine): string | undefined {
  if (isContainer) return CONTAINER;
  if (sysctl("kernel.apparmor_restrict_unprivileged_userns") === "1") return APPARMOR;
  const allow = (setting: string): string => `allow user namespaces with \`sudo sysctl ${setting}\``;
  if (sysctl("kernel.unprivileged_userns_clone") === "0") return allow("kernel.unprivileged_userns_clone=1");
  if (sysctl("user.max_user_namespaces") === "0") return allow("user.max_user_namespaces=15000");
  return undefined;
}

export function readMachine(): Machine {
  const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").trim() : undefined);
  return {
    release: read("/etc/os-release") ?? "",
    isContainer: ["/.dockerenv", "/run/.containerenv", "/run/secrets/kubernetes.io"].some(existsSync),
    sysctl: (name) => read(`/proc/sys/${name.replace(".", "/")}`),
  };
}
