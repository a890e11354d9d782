// The configuration imports no package, so it lists the agents itself. The type check holds that list
// to the registry in packages/worker/src/agents/registry.ts.
import type { Config } from "@nightloom/config";
import type { Agent } from "@nightloom/worker";
import { expectTypeOf } from "vitest";

type NamesIn<T> = T extends { use: infer Name } ? Name : never;

expectTypeOf<NamesIn<Config["agent"]>>().toEqualTypeOf<NamesIn<Agent>>();
