import { basename, isAbsolute } from "node:path";
import { parse } from "shell-quote";

const SHELL = /^(ba|da|z|k)?sh$/;
const INTERPRETER = /^(node|tsx|bun|python[\d.]*|ruby|perl|php)$/;
const PRELUDE = /^(\w+=.*|exec|env|time|nohup|command|if|then|else|do|while|!|\{)$/s;
const SEPARATORS = new Set([";", "&&", "||", "|", "&", "("]);

/**
 * The programs and scripts that a command runs by absolute path, which the sandbox then shows.
 * A file that is only an argument, as in `cat /home/me/.netrc`, is not among them.
 */
export function namedPrograms(argv: string[]): string[] {
  const start = argv.findIndex((word) => !PRELUDE.test(word));
  const [program = "", ...args] = start < 0 ? [] : argv.slice(start);
  const name = basename(program);
  const operand = args.find((word) => !word.startsWith("-")) ?? "";
  if (SHELL.test(name) && args.some((word) => /^-\w*c$/.test(word))) {
    return [...[program].filter(isAbsolute), ...simpleCommands(operand).flatMap(namedPrograms)];
  }
  return (SHELL.test(name) || INTERPRETER.test(name) ? [program, operand] : [program]).filter(isAbsolute);
}

function simpleCommands(script: string): string[][] {
  // shell-quote knows no line ends, and refuses some forms of ${…}, which name no program anyway.
  const oneLine = script
    .replaceAll("\\\n", " ")
    .replace(/^\s*#.*/gm, "")
    .replaceAll("\n", " ; ")
    .replaceAll("${", "$_");
  const commands: string[][] = [[]];
  for (const token of parse(oneLine, () => "_")) {
    if (typeof token === "string") commands.at(-1)?.push(token);
    else if ("op" in token && SEPARATORS.has(token.op)) commands.push([]);
    else commands.at(-1)?.push("_");
  }
  return commands;
}
