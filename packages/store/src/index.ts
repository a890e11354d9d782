export type { StoreOptions } from "./core/connect.ts";
export { StoreError, type StoreFault } from "./core/store-error.ts";
export { tryLockFile } from "./lock-file.ts";
export { openStore, type Store } from "./open-store.ts";
export type * from "./parts.ts";
