// Names what a watched conductor is doing.

/** What a conductor reports. Only a process has a `during`: it has been started, and goes on by itself. */
export type Act = {
  when: "before" | "during" | "after";
  by: "process" | "file" | "request" | "store";
  text: string;
};

/** How far a conductor's two clocks are ahead, in milliseconds, and how often its machine has slept. */
export type Clocks = { wall: number; steady: number; sleeps: number };

const SIGNS = {
  claim: /^store claim/,
  clone: /^process git (read-tree --reset|init)/,
  agent: /^process .*\/agent\.sh/s,
  checks: /^process .*\/check\.sh/s,
  review: /^file .*\/reviews\//,
  push: /^process git push/,
  "pull request": /^file .*\/pull-requests\/|^request \w+ .*\/pulls(\/\d+)?$/,
  label: /^file .*(\/labels\/|\/issues\/\d+-)|^request \w+ .*\/labels/,
  comment: /^(file|request) .*\/comments/,
  merge: /^process .*update-ref -m merge|^request \w+ .*\/merge$/,
  "model call": /^request POST \/v1\//,
  capture: /^process git update-index/,
  record: /^store /,
  other: /^/,
};

type Effect = keyof typeof SIGNS;

/** A moment in a conductor's life, such as `after push`. */
export type Moment = `${Act["when"]} ${Effect}`;

export type Point = { moment: Moment; text: string; issue: number | undefined };

export function pointOf({ when, by, text }: Act): Point {
  const [effect] = Object.entries(SIGNS).find(([, sign]) => sign.test(`${by} ${text}`)) as [Effect, RegExp];
  const issue = /\/runs\/shop-(\d+)-/.exec(text)?.[1];
  return { moment: `${when} ${effect}`, text, issue: issue ? Number(issue) : undefined };
}

const OUTWARD = "claim,clone,agent,checks,review,model call,push,pull request,label,comment,merge".split(",");

/** Just before and just after each effect on the way from an issue to its merge. */
export const MOMENTS = OUTWARD.flatMap((effect) => [`before ${effect}`, `after ${effect}`]) as Moment[];
