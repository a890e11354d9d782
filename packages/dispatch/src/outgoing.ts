// The one place where all that leaves the machine as text is searched for keys: whatever is written to a
// forge, commit messages and notifications. A change's files are searched before the push, by `inspect`.
import type { Forge } from "@nightloom/forge";
import { loginSecrets, redactKeys } from "@nightloom/worker";
import type { Lease } from "./lease.ts";
import type { Conductor } from "./site.ts";

/** Fields that name something on the forge. A `passEnv` value such as "staging" must not change a branch. */
const NAMES = new Set("add base branch commit head id key kind labels method path remove url".split(" "));

/** The same conductor, whose secrets include its agents' logins, and whose commits and notices hold no key. */
export function guardConductor({ site, machine, output }: Conductor): Conductor {
  const guarded: Conductor = {
    site,
    machine: {
      ...machine,
      get secrets() {
        const agents = site.repos.flatMap(({ settings }) => [
          settings.agent,
          ...Object.values(settings.roleAgents ?? {}),
        ]);
        const logins = agents.flatMap((agent) => loginSecrets(agent, machine.env));
        return [...machine.secrets, ...logins];
      },
      async mirror(repo) {
        const mirror = await machine.mirror(repo);
        return {
          ...mirror,
          commit: (commit) => mirror.commit({ ...commit, message: search(guarded, commit.message) }),
          carry: (carry) => mirror.carry({ ...carry, message: search(guarded, carry.message) }),
        };
      },
    },
    output: {
      ...output,
      tracer: { ...output.tracer, notify: (notice) => output.tracer.notify(search(guarded, notice)) },
    },
  };
  return guarded;
}

/** The same lease, whose writes hold no key. That goes for every method of a forge, also one added later. */
export function guardLease<Kind extends Lease>(conductor: Conductor, lease: Kind): Kind {
  const guard = (forge: Forge): Forge =>
    new Proxy(forge, {
      get:
        (target, name) =>
        (...args: unknown[]) =>
          Reflect.apply(Reflect.get(target, name), target, search(conductor, args)),
    });
  const write: Lease["write"] = (forge, act) => lease.write(forge, (whole) => act(guard(whole)));
  return { ...lease, write };
}

function search<Value>({ machine, output }: Conductor, value: Value): Value {
  const { secrets } = machine;
  let wasFound = false;
  const clean = mapTexts(value, (text) => {
    const redacted = redactKeys(text, secrets);
    wasFound ||= redacted !== text;
    return redacted;
  });
  if (!wasFound) return value;
  output.report({ level: "warning", text: "A key was taken out of a text before it was sent." });
  return clean as Value;
}

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, NAMES.has(name) ? item : mapTexts(item, change)]),
  );
}
