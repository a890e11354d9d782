// What a source file defines and uses, read with tree-sitter.
import { createRequire } from "node:module";
import { extname } from "node:path";
import type { Node, Parser } from "web-tree-sitter";
import { findAliases, isDefaultExport } from "./aliases.ts";

/** Lines of a file, counted from 1, both ends included. */
export type Range = { from: number; to: number };

/** `isDefault`: it is what its module exports, so other files know it by the module's name. */
export type Definition = Range & { name?: string; isFunction: boolean; isDefault: boolean };

export type Outline = { definitions: Definition[]; uses: { name: string; line: number }[] };

const EXTENSIONS = {
  javascript: "js jsx mjs cjs",
  typescript: "ts mts cts",
  tsx: "tsx",
  python: "py pyi",
  go: "go",
  rust: "rs",
  java: "java",
  "c-sharp": "cs",
  cpp: "c h cc cpp cxx hh hpp",
  ruby: "rb rake",
  php: "php",
  bash: "sh bash",
};

const words = (text: string): string[] => text.split(/\s+/);

// The grammars' names for their nodes. They agree wherever two of them use the same name.
const FUNCTIONS = words(`function_declaration function_definition function_expression function_item
  generator_function_declaration arrow_function method method_declaration method_definition singleton_method
  constructor_declaration local_function_statement func_literal`);
const TYPES = words(`class class_declaration class_definition class_specifier abstract_class_declaration
  interface_declaration type_alias_declaration enum_declaration record_declaration struct_declaration
  struct_specifier struct_item enum_item trait_item trait_declaration type_spec`);
const VALUES = words("variable_declarator assignment const_spec var_spec const_item static_item preproc_def");
const NAMES = words(`identifier property_identifier field_identifier type_identifier constant name word
  shorthand_property_identifier`);
const BINDINGS = /^(variable_declarator|pair|assignment_expression|(public_)?field_definition)$/;
const IMPORTS = /^(import_\w+|use_declaration|using_directive|namespace_use_declaration)$/;

/** Larger files are data or generated code. */
const MAX_LENGTH = 512 * 1024;
/** Recovering from errors can take time that grows faster than the text. Counted, so that a retry agrees. */
const MAX_STEPS = 50_000;

const parsers = new Map<string, Promise<Parser>>();
let library: Promise<typeof import("web-tree-sitter")> | undefined;

async function loadParser(language: string): Promise<Parser> {
  library ??= import("web-tree-sitter").then(async (loaded) => {
    await loaded.Parser.init();
    return loaded;
  });
  const { Language, Parser } = await library;
  const grammar = `@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`;
  return new Parser().setLanguage(await Language.load(createRequire(import.meta.url).resolve(grammar)));
}

export function languageOf(path: string): string | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return Object.entries(EXTENSIONS).find(([, list]) => words(list).includes(extension))?.[0];
}

/** A file's definitions, outermost first, and where its code uses `names`. Nothing if it cannot be parsed. */
export async function outline(
  path: string,
  text: string,
  names: string[] = [],
): Promise<Outline | undefined> {
  const language = languageOf(path);
  if (!language || text.length > MAX_LENGTH) return undefined;
  const loading = parsers.get(language) ?? loadParser(language);
  parsers.set(language, loading);
  const parser = await loading;
  let steps = 0;
  const tree = parser.parse(text, null, { progressCallback: () => ++steps > MAX_STEPS });
  parser.reset();
  if (!tree) return undefined;
  try {
    return { definitions: definitionsIn(tree.rootNode), uses: usesIn(tree.rootNode, names) };
  } finally {
    tree.delete();
  }
}

function definitionsIn(root: Node): Definition[] {
  const definitions: Definition[] = [];
  let functionEnd = -1;
  for (const node of root.descendantsOfType([...FUNCTIONS, ...TYPES, ...VALUES])) {
    const isFunction = FUNCTIONS.includes(node.type);
    const isLocal = node.startIndex < functionEnd;
    if (!node.isNamed || (isLocal && !isFunction)) continue;
    if (isFunction) functionEnd = Math.max(functionEnd, node.endIndex);
    const first = node.parent?.type === "decorated_definition" ? node.parent : node;
    const range = { from: first.startPosition.row + 1, to: node.endPosition.row + 1 };
    const name = isLocal ? undefined : nameOf(node);
    definitions.push({ ...range, name, isFunction, isDefault: isDefaultExport(node) });
  }
  return definitions;
}

function nameOf(node: Node): string | undefined {
  const field = (from: Node, ...names: string[]): Node | undefined =>
    names.map((name) => from.childForFieldName(name) ?? undefined).find(Boolean);
  const { parent } = node;
  const binding =
    parent && BINDINGS.test(parent.type) ? field(parent, "name", "key", "left", "property") : undefined;
  let name = field(node, "name", "declarator", "left") ?? binding;
  // In C, the name lies inside the declarators of its pointer and its parameters.
  while (name && field(name, "declarator")) name = field(name, "declarator");
  return /[\p{L}\p{N}_$]+(?=[?!]?$)/u.exec(name?.text.slice(-200) ?? "")?.[0];
}

function usesIn(root: Node, names: string[]): Outline["uses"] {
  if (names.length === 0) return [];
  const isImport = ({ parent }: Node): boolean =>
    IMPORTS.test(parent?.type ?? "") || IMPORTS.test(parent?.parent?.type ?? "");
  const aliases = findAliases(root);
  const uses = root.descendantsOfType(NAMES).flatMap((node) => {
    const name = [aliases.get(node.text), node.text].find((one) => one && names.includes(one));
    return name ? { name, line: node.startPosition.row + 1, isImport: isImport(node) } : [];
  });
  // An import says little, unless it is all that there is.
  const called = new Set(uses.filter((use) => !use.isImport).map(({ name }) => name));
  return uses.filter((use) => !use.isImport || !called.has(use.name));
}
