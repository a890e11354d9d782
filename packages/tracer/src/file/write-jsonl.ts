import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import type { Report } from "../problems.ts";
import type { TraceRecord } from "../records.ts";
import { DAY_MS, MEGABYTE, type Retention } from "./prune.ts";

type OpenFile = { descriptor: number; bytes: number; firstAt: number };

/** Appends a line for each record. At half the retention the file becomes `FILE.1`, replacing the last. */
export function jsonlWriter(file: string, retention: Retention, report: Report) {
  let current: OpenFile | undefined;

  function close(): void {
    const closing = current;
    current = undefined;
    if (closing) closeSync(closing.descriptor);
  }

  function append(record: TraceRecord): void {
    current ??= openToAppend(file, record.at);
    const days = (record.at - current.firstAt) / DAY_MS;
    if (current.bytes > (retention.megabytes * MEGABYTE) / 2 || days > retention.days / 2) {
      const isStale = record.at - fstatSync(current.descriptor).mtimeMs > retention.days * DAY_MS;
      close();
      renameSync(file, `${file}.1`);
      if (isStale) rmSync(`${file}.1`);
      current = openToAppend(file, record.at);
    }
    const line = `${JSON.stringify(record)}\n`;
    const written = writeSync(current.descriptor, line);
    if (written < Buffer.byteLength(line)) throw new Error("a line was cut short; the disk may be full");
    current.bytes += written;
  }

  return {
    close,
    write(record: TraceRecord): void {
      try {
        append(record);
        report();
      } catch (error) {
        close();
        report(error);
      }
    },
  };
}

function openToAppend(file: string, now: number): OpenFile {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const descriptor = openSync(file, "a+", 0o600);
  const textAt = (position: number) => {
    const buffer = Buffer.alloc(32);
    return buffer.toString("latin1", 0, readSync(descriptor, buffer, { position }));
  };
  try {
    const { size } = fstatSync(descriptor);
    if (size === 0) return { descriptor, bytes: 0, firstAt: now };
    // A crash or a full disk may have left half a line.
    if (textAt(size - 1) !== "\n") writeSync(descriptor, "\n");
    return { descriptor, bytes: size, firstAt: Number(/^\{"at":(\d+)/.exec(textAt(0))?.[1] ?? now) };
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}
