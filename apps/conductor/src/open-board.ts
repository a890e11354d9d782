import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { type Board, type Reading, serveBoard } from "@nightloom/board";
import { messageOf, printable } from "@nightloom/cli";
import { poolToAdopt } from "@nightloom/cli/installation";
import type { Config } from "@nightloom/config";
import {
  diffReader,
  keptDiff,
  type Progress,
  readLiveness,
  readReview,
  traceReader,
} from "@nightloom/dispatch";
import { poolStatus, readPool } from "@nightloom/refresher";
import type { Run } from "@nightloom/runs";
import { readTimeline } from "@nightloom/tracer";
import { forgeOpener, openRecords } from "./open-records.ts";
import type { Globals } from "./open-site.ts";

type BoardSettings = { config: Config; options: Globals; token: string };

async function openReading({ config, options }: BoardSettings, diff: Reading["diff"]): Promise<Reading> {
  const records = await openRecords(config, options);
  const { store, limits } = records;
  const { running, fleet, viewpoint } = await readLiveness(records).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const traces = traceReader(records);
  return {
    store,
    traces,
    limits,
    viewpoint,
    conductors: running && !config.database ? [hostname()] : fleet.map(({ machine }) => machine),
    async slots() {
      const { slots } = readPool(config.pool, config.database ? await poolToAdopt(config, store) : undefined);
      return poolStatus({ config, env: process.env, store }, slots);
    },
    timeline: ({ id }) => readTimeline(traces, id),
    diff,
    review: (run, record) => readReview(records, run, record),
    [Symbol.asyncDispose]: store.close,
  };
}

const tokenFile = ({ stateDir }: Config): string => join(stateDir, "board-token");

/** The daemon's token if it has left one, and otherwise a new one. */
export function boardToken(config: Config): string {
  const file = tokenFile(config);
  return (existsSync(file) && readFileSync(file, "utf8").trim()) || randomBytes(24).toString("base64url");
}

/** Serves the board on exactly this port. */
export function openBoard(settings: BoardSettings, port: number): Promise<Board> {
  const { config, token } = settings;
  async function fetchDiff(run: Run): Promise<string> {
    await using records = await openRecords(config, {});
    return await keptDiff(records, run, forgeOpener(config));
  }
  const diff = diffReader(config.stateDir, config.database ? fetchDiff : undefined);
  return serveBoard({ open: () => openReading(settings, diff), token, port, printable });
}

/** Whether an error says that a port is taken, or is not ours to take. */
export function isPortRefused(error: unknown): boolean {
  return ["EADDRINUSE", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "");
}

/** Serves the board on `board.port`, or says why not and takes a free one. */
export function openBoardOnAnyPort(settings: BoardSettings, warn: (text: string) => void): Promise<Board> {
  const { port } = settings.config.board;
  return openBoard(settings, port).catch((error: unknown) => {
    if (!isPortRefused(error)) throw error;
    warn(`Port ${port} is not free, so the board takes another.`);
    return openBoard(settings, 0);
  });
}

/** Serves the board beside the daemon, which must work on without it. The kept token lets a link outlive a restart. */
export async function openDaemonBoard(
  config: Config,
  options: Globals,
  report: (progress: Progress) => void,
): Promise<Board | undefined> {
  if (!config.board.enabled) return undefined;
  const warn = (text: string): void => report({ level: "warning", text });
  try {
    const token = boardToken(config);
    writeFileSync(tokenFile(config), `${token}\n`, { mode: 0o600 });
    const board = await openBoardOnAnyPort({ config, options, token }, warn);
    report({ level: "step", text: `The board is at ${board.url}` });
    return board;
  } catch (error) {
    warn(`The board is not served: ${messageOf(error)}`);
    return undefined;
  }
}
