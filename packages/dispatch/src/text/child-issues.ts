import { readDeclarations } from "@nightloom/admission";
import { messageOf } from "@nightloom/format";
import { jsonrepair } from "jsonrepair";
import { z } from "zod";

const child = z.object({
  title: z.string().trim().min(1).max(250),
  body: z.string().max(50_000),
  lane: z.array(z.string().regex(/^[^`\n]+$/)).default([]),
  dependsOn: z.array(z.int().min(1)).default([]),
});

const list = z.object({ issues: z.array(child).min(1).max(20) });

type Child = z.output<typeof child>;

/** Reads the JSON object that ends a `refine` step's last message. */
export function readChildIssues(said: string): { issues: Child[] } | { problem: string } {
  const start = [...said.matchAll(/\{\s*"issues"\s*:/g)].at(-1)?.index;
  if (start === undefined) return { problem: 'it holds no JSON object that starts with "issues".' };
  let data: unknown;
  try {
    data = JSON.parse(jsonrepair(said.slice(start, said.lastIndexOf("}") + 1)));
  } catch (error) {
    return { problem: `its JSON is broken (${messageOf(error)}).` };
  }
  const result = list.safeParse(data);
  if (!result.success) return { problem: z.prettifyError(result.error) };

  for (const [at, issue] of result.data.issues.entries()) {
    if (issue.dependsOn.some((place) => place > at))
      return { problem: `issue ${at + 1} may depend only on earlier ones.` };
    const [problem] = readDeclarations({ body: childBody(issue, undefined, []), comments: [] }).problems;
    if (problem) return { problem: `issue ${at + 1}: ${problem.message}` };
  }
  return result.data;
}

/** A child issue's text. Its declarations come first, where nothing that the model wrote can swallow them. */
export function childBody({ body, lane }: Child, parent: number | undefined, dependsOn: number[]): string {
  const declarations = [
    lane.length > 0 && `File lane: ${lane.map((path) => `\`${path}\``).join(", ")}`,
    dependsOn.length > 0 && `Depends on: ${dependsOn.map((number) => `#${number}`).join(", ")}`,
    parent && `Parent: #${parent}`,
  ];
  return [...declarations.filter(Boolean), body].join("\n\n");
}
