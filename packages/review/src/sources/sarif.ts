import { unescape as percentDecode } from "node:querystring";
import { type Claim, MaterialError, type OutsideReview } from "@nightloom/council";
import { z } from "zod";

const SEVERITY = { error: "major", warning: "minor", note: "nit", none: "nit" } as const;

const level = z.enum(["error", "warning", "note", "none"]).optional();
const rule = z.object({ id: z.string(), defaultConfiguration: z.object({ level }).optional() });
const component = z.object({ rules: z.array(rule).default([]) });
const physicalLocation = z.object({
  artifactLocation: z.object({ uri: z.string().optional() }).optional(),
  region: z.object({ startLine: z.number().optional() }).optional(),
});
const result = z.object({
  ruleId: z.string().default(""),
  kind: z.string().default("fail"),
  level,
  message: z.object({ text: z.string().optional(), arguments: z.array(z.string()).default([]) }),
  locations: z.array(z.object({ physicalLocation: physicalLocation.optional() })).default([]),
  suppressions: z.array(z.object({ status: z.string().default("accepted") })).nullish(),
});
const run = z.object({
  tool: z.object({ driver: component, extensions: z.array(component).default([]) }).optional(),
  results: z.array(result).nullish(),
});
const log = z.object({ runs: z.array(run) });

type Result = z.output<typeof result>;

/** Reads a SARIF 2.1.0 log as a review. Checks that passed and results that are suppressed are no findings. */
export function readSarif(id: string, text: string): OutsideReview {
  try {
    return { id, summary: "", findings: log.parse(JSON.parse(text)).runs.flatMap(claimsOf) };
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    throw new MaterialError(`${id} is not SARIF that can be read: ${problem}`, { cause });
  }
}

function claimsOf({ tool, results }: z.output<typeof run>): Claim[] {
  const rules = tool ? [tool.driver, ...tool.extensions].flatMap((each) => each.rules) : [];
  // Many tools give the level once, with the rule.
  const levels = new Map(rules.map(({ id, defaultConfiguration }) => [id, defaultConfiguration?.level]));
  return (results ?? []).filter(isFault).map((each) => {
    const place = each.locations[0]?.physicalLocation;
    const evidence = messageOf(each);
    return {
      file: percentDecode(place?.artifactLocation?.uri ?? "").replace(/^file:\/\//, "") || undefined,
      line: place?.region?.startLine,
      severity: SEVERITY[each.level ?? levels.get(each.ruleId) ?? "warning"],
      title: evidence.split("\n", 1).join().slice(0, 200),
      evidence,
    };
  });
}

function isFault({ kind, suppressions }: Result): boolean {
  const isSuppressed = suppressions?.some(({ status }) => status === "accepted");
  return kind !== "pass" && kind !== "notApplicable" && !isSuppressed;
}

/** Fills in `{0}`, and undoes the escapes of braces and brackets. */
function messageOf({ ruleId, message: { text = ruleId, arguments: values } }: Result): string {
  return text.replace(/\{\{|\}\}|\\[\\[\]]|\{(\d+)\}/g, (whole, index?: string) =>
    index === undefined ? whole.slice(1) : (values[Number(index)] ?? whole),
  );
}
