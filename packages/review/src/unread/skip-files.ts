import type { Exhibit } from "@nightloom/council";
import picomatch from "picomatch";
import type { SkippedFile } from "../review-result.ts";

// By name only: were a "generated" comment enough, any change could hide itself from the council.
const BUILT_IN: [SkippedFile["reason"], string[]][] = [
  [
    "lock file",
    [
      "*.{lock,lockb,lockfile}",
      "{package-lock,npm-shrinkwrap,packages.lock}.json",
      "pnpm-lock.yaml",
      "go{,.work}.sum",
      "Package.resolved",
      ".terraform.lock.hcl",
    ],
  ],
  [
    "generated",
    [
      "*.min.{js,mjs,css}",
      "*.{js,mjs,css}.map",
      "*.pb.{go,cc,h}",
      "*_pb2{,_grpc}.py",
      "*.generated.*",
      "*.{g,freezed}.dart",
      "**/{__generated__,node_modules}/**",
      "dist/**",
    ],
  ],
  [
    "may hold keys",
    [".env", ".env.!(*example|*sample|*template|dist)", "*.{pem,key,p12,pfx}", "id_{rsa,dsa,ecdsa,ed25519}"],
  ],
];

/** As in .gitignore: a glob with no slash matches at any depth, and a folder stands for all that is in it. */
function matcher(globs: string[]): (path: string) => boolean {
  const bare = globs.map((glob) => glob.replace(/\/$/, ""));
  const rooted = bare
    .map((glob) => (glob.includes("/") ? glob.replace(/^\.?\//, "") : `**/${glob}`))
    .filter(Boolean);
  return picomatch(
    rooted.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
}

/** Says why a file is not shown to the council, if it is not. */
export type SkipRule = (
  file: Pick<Exhibit, "path" | "binary" | "notes">,
) => SkippedFile["reason"] | undefined;

/** Makes the function that gives every reason for which a path is skipped. */
function reasonsRule(globs: string[] = []): (path: string) => SkippedFile["reason"][] {
  const isKept = matcher(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  const own: (typeof BUILT_IN)[number] = ["council.skip", globs.filter((glob) => !glob.startsWith("!"))];
  const rules = [...BUILT_IN, own].map(([reason, some]) => ({ reason, matches: matcher(some) }));
  return (path) => {
    // No glob matches "..", and a file named from outside the folder may hold keys like any other.
    const inside = path.replace(/^(\.{0,2}\/)+/, "");
    return isKept(inside) ? [] : rules.filter(({ matches }) => matches(inside)).map(({ reason }) => reason);
  };
}

export function skipRule(globs?: string[]): SkipRule {
  const reasonsFor = reasonsRule(globs);
  return ({ path, binary, notes }) => {
    if (binary) return "binary";
    // A link is one line, and where it leads matters whatever its name.
    return notes.includes("symbolic link") ? undefined : reasonsFor(path)[0];
  };
}

/** Makes the function that says whether no model may look at a file. Lock files and generated ones are only dull. */
export function privateRule(globs?: string[]): (path: string) => boolean {
  const reasonsFor = reasonsRule(globs);
  return (path) => reasonsFor(path).some((reason) => reason === "may hold keys" || reason === "council.skip");
}
