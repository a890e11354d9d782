export type { ActionAnswer, ActionRequest, Overview, RunDetail, RunList, Spend } from "./answers.ts";
export { type Board, type BoardOptions, boardLink, serveBoard } from "./server/serve-board.ts";
export type { Reading } from "./source.ts";
