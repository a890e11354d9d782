import type { Diagnosis } from "@nightloom/format";

/** What a check says, before it is given its name. */
export type Finding = Omit<Diagnosis, "name">;

/** Runs one check. Our errors read "what happened; what to do", so a failure brings its own remedy. */
export async function runCheck(name: string, check: () => Promise<Finding>): Promise<Diagnosis> {
  try {
    return { name, ...(await check()) };
  } catch (error) {
    const { message } = error as Error;
    const cut = message.lastIndexOf("; ");
    if (cut < 0) return { name, status: "fail", detail: message };
    return { name, status: "fail", detail: message.slice(0, cut), remedy: message.slice(cut + 2) };
  }
}
