import { byId, byIssue, nameOf, refOf } from "./issue-map.ts";
import type { Hold, Job, JobId } from "./pass.ts";

type Dependency = NonNullable<Job["dependencies"]>[number];

/** An issue's dependencies that are not known to be closed. */
export function unmetDependencies({ declarations, dependencies }: Job): Dependency[] {
  if (!declarations?.dependsOn && !dependencies?.length) return [];
  const known = new Map<string, Dependency>();
  for (const issue of declarations?.dependsOn?.issues ?? [])
    known.set(`${issue}`, { issue, state: "unknown" });
  for (const dependency of dependencies ?? []) known.set(`${dependency.issue}`, dependency);
  return [...known.values()].filter(({ state }) => state !== "closed");
}

const MOST_NAMED = 8;

/** Names a few issues, and counts the others. */
export function listIssues(issues: readonly JobId[]): string {
  const named = issues.slice(0, MOST_NAMED).map(nameOf);
  const last = issues.length > MOST_NAMED ? `${issues.length - MOST_NAMED} more` : named.pop();
  return named.length > 0 ? `${named.join(", ")} and ${last}` : `${last}`;
}

type Node = Job & {
  original: Job;
  unmet: Dependency[];
  order: number;
  low: number;
  next: number;
};

/** Groups the issues that wait for each other: Tarjan's strong components, without recursion. */
function findCycles(nodes: Node[]): Node[][] {
  const index = byIssue(nodes);
  const cycles: Node[][] = [];
  const open: Node[] = [];
  let visited = 0;
  const close = (head: Node) => {
    const group = open.splice(open.lastIndexOf(head));
    for (const member of group) member.low = Number.POSITIVE_INFINITY;
    if (group.length > 1 || head.unmet.some(({ issue }) => `${issue}` === `${head.issue}`))
      cycles.push(group);
  };
  for (const root of nodes) {
    const path = root.order === 0 ? [root] : [];
    for (let node = path.at(-1); node; node = path.at(-1)) {
      if (node.order === 0) {
        node.order = node.low = ++visited;
        open.push(node);
      }
      const edge = node.unmet[node.next];
      const target = edge && index.get(node, edge.issue);
      if (target?.order === 0) path.push(target);
      else if (edge) [node.low, node.next] = [Math.min(node.low, target?.low ?? node.low), node.next + 1];
      else if (path.pop()?.low === node.order) close(node);
    }
  }
  return cycles;
}

function describeCycle(cycle: Node[]): string {
  const issues = listIssues(cycle.map(({ issue }) => issue).sort(byId));
  return cycle.length === 1
    ? `Dependency cycle: ${issues} depends on itself. Take it off its "Depends on:" line.`
    : `Dependency cycle: ${issues} wait for each other, so none can start. Take out one "Depends on:".`;
}

function describeWait(unmet: Dependency[]): string {
  const missing = unmet.find(({ state }) => state === "missing");
  if (missing)
    return `It depends on ${nameOf(missing.issue)}, which does not exist. Correct its "Depends on:" line.`;
  const open = unmet.filter(({ state }) => state === "open").map(({ issue }) => issue);
  return open.length > 0
    ? `It depends on ${listIssues(open)}, which ${open.length > 1 ? "are" : "is"} still open.`
    : `It depends on ${listIssues(unmet.map(({ issue }) => issue))}, whose state could not be read.`;
}

/** The hold of every issue that has an unmet dependency. */
export function dependencyHolds(queued: readonly Job[]): Map<Job, Hold> {
  const nodes: Node[] = [];
  for (const original of queued) {
    const unmet = unmetDependencies(original);
    const { repo, issue, tracker } = original;
    if (unmet.length > 0) nodes.push({ repo, issue, tracker, original, unmet, order: 0, low: 0, next: 0 });
  }
  const holds = new Map<Job, Hold>();
  const hold = ({ original, repo, tracker, unmet }: Node, detail: string) => {
    const { issue } = unmet[0] as Dependency;
    const holder = { kind: "issue", ...refOf({ repo: tracker ?? repo, issue }) } as const;
    holds.set(original, { reason: "dependency", detail, holder });
  };
  for (const node of nodes) hold(node, describeWait(node.unmet));
  for (const cycle of findCycles(nodes)) {
    const detail = describeCycle(cycle);
    for (const node of cycle) hold(node, detail);
  }
  return holds;
}
