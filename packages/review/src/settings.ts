/** The `council` section of the configuration, which documents each key. */
export type CouncilSettings = {
  seats?: { model: string; lens?: string; fallback?: string[] }[];
  size?: number;
  lenses?: string[];
  critic?: boolean;
  chair?: string;
  rebuttal?: boolean;
  maxCost?: number;
  maxTokens?: number;
  timeoutSeconds?: number;
  skip?: string[];
};

/** Where seats and the chair come from when the settings name none: selectors, best first. Left out: the pool. */
export type CouncilRoles = { reviewer?: string | string[]; chair?: string | string[] };
