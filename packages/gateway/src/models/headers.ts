import type { Provider } from "./providers.ts";

const VARIABLE = /\$\{(\w+)\}/g;
const NAMES_SECRET = /auth|key|token|secret|cookie/i;
/** A shorter value is an ordinary word, which must not vanish from every text. */
const SHORTEST_SECRET = 8;

/** A provider's own headers, with the variables in them filled in. */
export function readHeaders(
  given: Readonly<Record<string, string>>,
  env: Readonly<Record<string, string | undefined>>,
): Pick<Provider, "headers" | "headerSecrets" | "headerProblem"> {
  const headers: Record<string, string> = {};
  const secrets: string[] = [];
  const problems: string[] = [];
  for (const [name, template] of Object.entries(given)) {
    const value = template.replace(VARIABLE, (_, variable: string) => {
      const filling = env[variable]?.trim() ?? "";
      if (!filling) problems.push(`${variable} is not set, and the header ${name} needs it`);
      return filling;
    });
    if (/[^ -~]/.test(value))
      problems.push(`the header ${name} holds a line break or a character beyond ASCII`);
    if (NAMES_SECRET.test(name)) secrets.push(value.replace(/^\w+ /, ""));
    headers[name.toLowerCase()] = value;
  }
  const headerSecrets = secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
  return { headers, headerSecrets, headerProblem: problems[0] };
}
