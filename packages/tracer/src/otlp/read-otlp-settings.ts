import { unescape as percentDecode } from "node:querystring";

/** Environment variables, as an app hands them in. */
export type Environment = Record<string, string | undefined>;

export type OtlpSettings = {
  kind: "on";
  url: string;
  protocol: "http/protobuf" | "http/json";
  headers: Record<string, string>;
  /** The parts of the headers that must not be recorded. */
  secrets: string[];
  timeoutMs: number;
  gzip: boolean;
  /** The receiver's certificate authority, and the client's certificate and key. */
  tlsFiles: { ca?: string | undefined; cert?: string | undefined; key?: string | undefined };
  resource: Record<string, string>;
  /** The share of runs that is exported. */
  ratio: number;
};

/** Reads the standard OTEL_* variables. Export is on only when they name an endpoint. */
export function readOtlpSettings(
  env: Environment,
): OtlpSettings | { kind: "off" } | { kind: "invalid"; problem: string } {
  const read = (name: string) => env[`OTEL_${name}`]?.trim() || undefined;
  const word = (name: string) => read(name)?.toLowerCase();
  const exporterSetting = (name: string) =>
    word(`EXPORTER_OTLP_TRACES_${name}`) ?? word(`EXPORTER_OTLP_${name}`);
  const invalid = (problem: string) => ({ kind: "invalid", problem }) as const;

  const base = read("EXPORTER_OTLP_ENDPOINT");
  const url = read("EXPORTER_OTLP_TRACES_ENDPOINT") ?? (base && `${base.replace(/\/$/, "")}/v1/traces`);
  if (!url || word("SDK_DISABLED") === "true" || word("TRACES_EXPORTER")?.includes("otlp") === false) {
    return { kind: "off" };
  }
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    return invalid("the endpoint is not a URL; set OTEL_EXPORTER_OTLP_ENDPOINT to http://HOST:4318");
  }
  const protocol = exporterSetting("PROTOCOL") ?? "http/protobuf";
  if (protocol !== "http/protobuf" && protocol !== "http/json") {
    return invalid(
      `"${protocol}" is not supported; set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf and use the receiver's HTTP port`,
    );
  }
  const timeoutMs = Number(exporterSetting("TIMEOUT") ?? 10_000);
  if (!(timeoutMs > 0 && timeoutMs < 2 ** 31))
    return invalid("set OTEL_EXPORTER_OTLP_TIMEOUT to a number of milliseconds");
  const ratio = samplingRatio(word("TRACES_SAMPLER"), read("TRACES_SAMPLER_ARG"));
  if (!(ratio >= 0 && ratio <= 1)) {
    return invalid(
      "set OTEL_TRACES_SAMPLER to always_on, always_off or traceidratio, and its _ARG from 0 to 1",
    );
  }

  const headers = { ...pairs(read("EXPORTER_OTLP_HEADERS")), ...pairs(read("EXPORTER_OTLP_TRACES_HEADERS")) };
  const resource = pairs(read("RESOURCE_ATTRIBUTES"));
  resource["service.name"] = read("SERVICE_NAME") ?? resource["service.name"] ?? "nightloom";
  const secrets = Object.entries(headers)
    .filter(([name]) => /auth|key|token|secret|team/i.test(name))
    .map(([, value]) => value.replace(/^\w+ /, ""));
  const gzip = exporterSetting("COMPRESSION") === "gzip";
  const file = (name: string) => read(`EXPORTER_OTLP_TRACES_${name}`) ?? read(`EXPORTER_OTLP_${name}`);
  const tlsFiles = { ca: file("CERTIFICATE"), cert: file("CLIENT_CERTIFICATE"), key: file("CLIENT_KEY") };
  return { kind: "on", url, protocol, headers, secrets, timeoutMs, gzip, tlsFiles, resource, ratio };
}

// A run is the root of its trace, so a parent-based sampler decides as its plain form does.
function samplingRatio(sampler = "always_on", argument = "1"): number {
  const ratios: Record<string, number> = { always_on: 1, always_off: 0, traceidratio: Number(argument) };
  return ratios[sampler.replace("parentbased_", "")] ?? Number.NaN;
}

function pairs(list = ""): Record<string, string> {
  const entries = list.split(",").flatMap((pair) => {
    const [key = "", ...value] = pair.split("=");
    return key.trim() && value.length > 0 ? [[key.trim(), percentDecode(value.join("=").trim())]] : [];
  });
  return Object.fromEntries(entries);
}
