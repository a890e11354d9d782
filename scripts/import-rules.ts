import { posix } from "node:path";
import ts from "typescript";

export type SourceFile = { path: string; text: string };

const LIBRARIES = ["pool-core", "tiering", "admission", "council", "tracer"];

/** In a package's list: it may import the types of any package. */
const TYPES = "types";

/** The workspace packages that each package may import. All but the libraries may also import `format`. */
const TABLE: Record<string, string[] | "any"> = {
  ...Object.fromEntries(LIBRARIES.map((name) => [name, []])),
  config: ["forge"],
  format: [],
  git: [],
  forge: [],
  proof: [],
  worker: ["proof"],
  runs: [TYPES, "proof"],
  store: [TYPES, "runs"],
  board: [TYPES, "runs"],
  gateway: ["pool-core"],
  refresher: ["pool-core", "gateway", "store"],
  review: ["council", "pool-core", "gateway", "store"],
  dispatch: [...LIBRARIES, "store", "gateway", "refresher", "review", "forge", "worker", "proof", "runs"],
  cli: ["config", "pool-core", "gateway", "refresher", "store"],
  testkit: "any",
};

/** These may import `git`, besides what the table gives them. */
const GIT_USERS = ["worker", "forge", "review", "board", "dispatch", "config", "gateway"];

/** Lists each import of `packages/NAME/src/…` that the table forbids, and each way a library reaches out. */
export function findImportFaults({ path, text }: SourceFile): string[] {
  const owner = path.split("/")[1] ?? "";
  const allowed = TABLE[owner];
  if (!allowed) return [`${path}: add "${owner}" to the table in scripts/import-rules.ts`];

  const faults: string[] = [];
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const visit = (node: ts.Node): void => {
    const fault = importFault(node, path, owner, allowed) ?? effectFault(node, path, owner);
    if (fault)
      faults.push(`${path}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${fault}`);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return faults;
}

function importFault(
  node: ts.Node,
  path: string,
  owner: string,
  allowed: (typeof TABLE)[string],
): string | undefined {
  const found = readImport(node);
  if (!found) return undefined;
  if (found.name.startsWith(".")) {
    const inside = posix.join(path, "..", found.name).startsWith(`packages/${owner}/`);
    return inside ? undefined : `"${found.name}" leaves the package; import a package by its name`;
  }
  const target = /^@nightloom\/([^/]+)/.exec(found.name)?.[1];
  if (!target || allowed === "any") return undefined;
  if (target === "git" && GIT_USERS.includes(owner)) return undefined;
  if (allowed.includes(target) || (target === "format" && !LIBRARIES.includes(owner))) return undefined;
  if (!allowed.includes(TYPES)) return `${owner} may not import ${target}`;
  return found.typeOnly ? undefined : `${owner} may import only types from ${target}`;
}

function readImport(node: ts.Node): { name: string; typeOnly: boolean } | undefined {
  const named = (specifier: ts.Node | undefined, typeOnly: boolean) =>
    specifier && ts.isStringLiteralLike(specifier) ? { name: specifier.text, typeOnly } : undefined;
  if (ts.isImportDeclaration(node)) {
    return named(node.moduleSpecifier, node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword);
  }
  if (ts.isExportDeclaration(node)) return named(node.moduleSpecifier, node.isTypeOnly);
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
    return named(node.arguments[0], false);
  }
  return undefined;
}

function effectFault(node: ts.Node, path: string, owner: string): string | undefined {
  if (!LIBRARIES.includes(owner) || !ts.isPropertyAccessExpression(node)) return undefined;
  const name = node.getText();
  if (name === "process.exit" && path === "packages/tracer/src/handle-signals.ts") return undefined;
  return /^(console\.\w+|process\.(env|exit|stdout|stderr))$/.test(name)
    ? `${name}: a library prints nothing, reads no environment variable and never exits`
    : undefined;
}
