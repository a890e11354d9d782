import { checkIssueText } from "./check-input.ts";
import type { Declarations, Origin, Problem, Reading } from "./declarations.ts";
import { findStatements, type Statement } from "./find-statements.ts";
import { readLane } from "./read-lane.ts";
import { readModel } from "./read-model.ts";
import { readNumbers } from "./read-numbers.ts";

/** An issue's text. Comments come oldest first; give `{ unreadable }` when fetching them failed. */
export type IssueText = {
  /** Null, as GitHub gives an empty one, declares nothing. */
  body: string | null;
  /** Only trusted comments, such as those of people with write permission, can declare. */
  comments?: readonly { body: string; trusted: boolean }[] | { unreadable: string };
};

/** What only the caller knows. */
export type ReadOptions = {
  /** Whether a well-formed selector, as typed, matches a slot of the pool. Left out, every one does. */
  matches?: (selector: string) => boolean;
};

type Text = { at: Origin["at"]; statements: Statement[] };
type Found<T> = Reading<T> & { source: string; line: number };

function last<T>(statements: Statement[], read: (statement: Statement) => Reading<T> | undefined) {
  for (const statement of statements.toReversed()) {
    const reading = read(statement);
    if (reading) return { ...reading, source: statement.source, line: statement.line };
  }
  return undefined;
}

/** In one text, a line wins over a section. */
function laneOf(statements: Statement[]): Found<string[]> | undefined {
  const inForm = (form: Statement["form"]) => statements.filter((statement) => statement.form === form);
  return last(inForm("line"), readLane) ?? last(inForm("section"), readLane);
}

/** The `Depends on:` lines of one text add up. */
function dependenciesOf(statements: Statement[]): Found<number[]> | undefined {
  const found = statements.flatMap((statement) => last([statement], readNumbers) ?? []);
  const [first] = found;
  if (!first) return undefined;
  const issues = new Set(found.flatMap((each) => ("value" in each ? each.value : [])));
  const source = found.map((each) => each.source).join("\n");
  return found.find((each) => "problem" in each) ?? { value: [...issues], source, line: first.line };
}

function textsOf({ body, comments = [] }: IssueText): Text[] {
  const texts: Text[] = [{ at: "body", statements: findStatements(body ?? "") }];
  if ("unreadable" in comments) return texts;
  for (const [at, comment] of comments.entries()) {
    if (comment.trusted) texts.push({ at, statements: findStatements(comment.body) });
  }
  return texts;
}

/**
 * Reads an issue's lane, model, dependencies and parent from its body and its trusted comments. For each,
 * the latest text that declares it wins, so a comment can also mend a problem in the body.
 */
export function readDeclarations(issue: IssueText, { matches = () => true }: ReadOptions = {}): Declarations {
  checkIssueText(issue);
  const latestFirst = textsOf(issue).reverse();
  const problems: Problem[] = [];

  function latest<T>(key: string, read: (statements: Statement[]) => Found<T> | undefined) {
    for (const { at, statements } of latestFirst) {
      const found = read(statements.filter((statement) => statement.key.endsWith(key)));
      if (!found) continue;
      if ("value" in found) return { value: found.value, origin: { source: found.source, at } };
      const place = at === "body" ? "the issue's text" : `comment ${at + 1}`;
      problems.push({ message: `Line ${found.line} of ${place}: ${found.problem}.`, line: found.line, at });
      break;
    }
    return undefined;
  }

  const lane = latest("lane", laneOf);
  const model = latest("model", (statements) => last(statements, (each) => readModel(each, matches)));
  const dependsOn = latest("depends on", dependenciesOf);
  const parent = latest("parent", (statements) => last(statements, readNumbers));

  const declarations: Declarations = { problems };
  if (lane) declarations.lane = { files: lane.value, ...lane.origin };
  if (model) declarations.model = { selector: model.value, ...model.origin };
  if (dependsOn?.value.length) declarations.dependsOn = { issues: dependsOn.value, ...dependsOn.origin };
  if (parent?.value[0]) declarations.parent = { issue: parent.value[0], ...parent.origin };
  if (issue.comments && "unreadable" in issue.comments)
    declarations.commentsUnread = issue.comments.unreadable;
  return declarations;
}
