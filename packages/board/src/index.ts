export type { Overview, RunDetail, RunList, Spend } from "./answers.ts";
export { type Board, type BoardOptions, serveBoard } from "./server/serve-board.ts";
export type { Reading } from "./source.ts";
