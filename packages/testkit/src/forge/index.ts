export type { Exchange, ForgeRequest, Interceptor } from "./front.ts";
export { startGitea } from "./gitea.ts";
export { startGitHub } from "./github.ts";
export { startGitLab } from "./gitlab/start-gitlab.ts";
export type { Person, TestForge, TestRepository } from "./test-forge.ts";
