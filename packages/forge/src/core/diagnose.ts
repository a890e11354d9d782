import type { Diagnosis } from "@nightloom/format";

/** What a check says, before it is given its name. */
export type CheckResult = Omit<Diagnosis, "name">;

export const ok = (detail: string): CheckResult => ({ status: "ok", detail });
export const warn = (detail: string, remedy: string): CheckResult => ({ status: "warn", detail, remedy });
export const fail = (detail: string, remedy: string): CheckResult => ({ status: "fail", detail, remedy });

/** Runs one check. Our errors read "what happened; what to do", so a failure brings its own remedy. */
export async function runCheck(name: string, check: () => Promise<CheckResult>): Promise<Diagnosis> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    const { message } = error as Error;
    const cut = message.lastIndexOf("; ");
    if (cut < 0) return { name, status: "fail", detail: message };
    return { name, status: "fail", detail: message.slice(0, cut), remedy: message.slice(cut + 2) };
  }
}
