import type { HostedKind } from "@nightloom/forge";

export const FORMATS = ["text", "json", "markdown", "sarif", "html"] as const;
export const THRESHOLDS = ["fix", "rethink", "blocker", "major", "minor", "nit", "never"] as const;

export type Format = (typeof FORMATS)[number];
export type Threshold = (typeof THRESHOLDS)[number];

/** What to review, as the command line and the MCP tool both say it. */
export type Target = {
  files?: string[];
  diff?: string;
  staged?: boolean;
  base?: string;
  task?: string;
  review?: string[];
};

/** What `council review` takes. */
export type ReviewFlags = Target & {
  config?: string;
  pr?: number;
  post?: boolean;
  again?: boolean;
  repo?: string;
  forge?: HostedKind;
  seat?: string[];
  chair?: string;
  builder?: string[];
  lens?: string[];
  critic?: boolean;
  rebuttal?: boolean;
  maxCost?: number;
  timeout?: number;
  dryRun?: boolean;
  resume?: string | true;
  format?: Format;
  json?: boolean;
  output?: string;
  failOn?: Threshold;
  quiet?: boolean;
};
