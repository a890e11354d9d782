export { BUILT_IN_PROVIDERS } from "./built-in-providers.ts";
export type { GatewayEvent } from "./events.ts";
export type { Asker, Gateway, GatewayOptions, HealthBook, SlotDescription } from "./gateway.ts";
export type { Answer, Call, Failover, Grant, GrantOptions, GrantRefusal, Question } from "./grant.ts";
export { familyOf } from "./models/family.ts";
export { type ModelFacts, type ModelSettings, modelFacts } from "./models/model-facts.ts";
export { costOf, type Price } from "./models/price.ts";
export { type Provider, providerProblem, resolveProviders } from "./models/providers.ts";
export type * from "./money/spend-book.ts";
