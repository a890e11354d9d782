// The names under which a file knows what it has imported.
import { posix } from "node:path";
import type { Node } from "web-tree-sitter";

/** For each kind of node that renames something, the fields that hold its own name and the new one. */
const RENAMES: Record<string, [own: string, local: string]> = {
  import_specifier: ["name", "alias"],
  aliased_import: ["name", "alias"],
  use_as_clause: ["path", "alias"],
  pair_pattern: ["key", "value"],
};

const REQUIRE = /^require\(\s*["'`]([^"'`]+)["'`]\s*\)$/;

/** The word by which a module is imported: `cart` for both `./cart.js` and `./cart/index.js`. */
export function moduleName(path: string): string {
  const { name, dir } = posix.parse(path);
  return name === "index" ? posix.basename(dir) : name;
}

/** Whether a definition is `export default …` or `module.exports = …`. */
export function isDefaultExport({ parent }: Node): boolean {
  if (parent?.type === "export_statement") return parent.children.some((child) => child?.type === "default");
  return (
    parent?.type === "assignment_expression" && parent.childForFieldName("left")?.text === "module.exports"
  );
}

/** What each local name stands for: a name that was imported as it, or the module whose default export it is. */
export function findAliases(root: Node): Map<string, string> {
  const kinds = [...Object.keys(RENAMES), "import_clause", "variable_declarator"];
  return new Map(root.descendantsOfType(kinds).flatMap((node) => aliasIn(node)));
}

function aliasIn(node: Node): [local: string, own: string][] {
  const field = (name: string): string | undefined => node.childForFieldName(name)?.text;
  const pair = (local?: string, own?: string): [string, string][] => (local && own ? [[local, own]] : []);
  if (node.type === "import_clause") {
    const source = node.parent?.childForFieldName("source")?.text.slice(1, -1);
    const local = node.firstNamedChild?.type === "identifier" ? node.firstNamedChild.text : undefined;
    return pair(local, source && moduleName(source));
  }
  if (node.type === "variable_declarator") {
    const isCall = node.childForFieldName("value")?.type === "call_expression";
    const source = isCall ? REQUIRE.exec(field("value") ?? "")?.[1] : undefined;
    return pair(field("name"), source && moduleName(source));
  }
  const [own = "", local = ""] = RENAMES[node.type] ?? [];
  return pair(field(local), field(own)?.split(/\.|::/).at(-1));
}
