const LOCAL = "localhost,127.0.0.1,::1";

/** The variables that send each common tool through the proxy on a port of loopback. */
export function proxyVariables(port: number, env: Record<string, string>): Record<string, string> {
  const url = `http://127.0.0.1:${port}`;
  const java = [
    ...["http", "https"].map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`),
    "-Daether.connector.http.useSystemProperties=true",
  ].join(" ");
  const urls = [
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "http_proxy",
    "https_proxy",
    "YARN_HTTP_PROXY",
    "YARN_HTTPS_PROXY",
  ];
  const javaTools = ["MAVEN_OPTS", "GRADLE_OPTS", "SBT_OPTS"];
  return {
    ...Object.fromEntries(urls.map((name) => [name, url])),
    ...Object.fromEntries(javaTools.map((name) => [name, `${env[name] ?? ""} ${java}`.trim()])),
    NO_PROXY: LOCAL,
    no_proxy: LOCAL,
    NODE_USE_ENV_PROXY: "1",
  };
}
