export { questionBody, readAnswer } from "./ask.ts";
export { errorEvent, errorMessage, errorReply, isMalformedCall, keepAlive, type Refusal } from "./errors.ts";
export { exchange } from "./exchange.ts";
export { createMemory, type Memory } from "./memory.ts";
export { browses, takeOffline } from "./offline.ts";
export { readRequest } from "./read-request.ts";
export { promptUsage } from "./reading.ts";
export { countTokensBody, guessProtocol, modelListBody, ROUTES } from "./routes.ts";
export type * from "./types.ts";
