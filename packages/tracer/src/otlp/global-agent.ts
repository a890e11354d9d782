import { readFile } from "node:fs/promises";
import http from "node:http";
import https from "node:https";
import type { OtlpSettings } from "./read-otlp-settings.ts";

/** What `http.request` asks of an agent. */
type Adding = http.Agent & { addRequest(request: http.ClientRequest, options: object): void };

/** The process's global agent, which knows of its proxy, with the exporter's own certificates. */
export async function globalAgentFor(protocol: string, files: OtlpSettings["tlsFiles"]): Promise<http.Agent> {
  if (protocol !== "https:") return http.globalAgent;
  const [ca, cert, key] = await Promise.all(
    [files.ca, files.cert, files.key].map((file) => (file ? readFile(file) : undefined)),
  );
  const global = https.globalAgent as http.Agent as Adding;
  const addRequest: Adding["addRequest"] = (request, options) =>
    global.addRequest(request, { ...options, ca, cert, key });
  return Object.assign(new https.Agent({ keepAlive: true }), { addRequest });
}
