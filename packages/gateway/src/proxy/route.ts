// Node has two HTTP clients, each with a default that all callers share: undici, behind `fetch`, and node:http.
import http from "node:http";
import https from "node:https";
import { isIPv6 } from "node:net";
import { Agent, type AgentConnectOpts } from "agent-base";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { loadUndici } from "../load-undici.ts";
import { type Proxies, proxyFor } from "./settings.ts";

/** Sends each request of this process through the proxy that is meant for it. */
export function routeThrough(proxies: Proxies): void {
  const undici = loadUndici();
  const factory = (origin: string | URL, options: object) => {
    const uri = proxyFor(new URL(origin), proxies);
    // Most proxies open a tunnel only to port 443, so plain HTTP is forwarded.
    return uri
      ? new undici.ProxyAgent({ ...options, uri, proxyTunnel: false })
      : new undici.Pool(origin, options);
  };
  undici.setGlobalDispatcher(new undici.Agent({ factory }));
  http.globalAgent = new RoutingAgent("http:", http.globalAgent, proxies);
  https.globalAgent = new RoutingAgent("https:", https.globalAgent, proxies) as http.Agent as https.Agent;
}

class RoutingAgent extends Agent {
  readonly #direct: http.Agent;
  readonly #proxies: Proxies;

  constructor(protocol: string, direct: http.Agent, proxies: Proxies) {
    super();
    this.protocol = protocol;
    this.#direct = direct;
    this.#proxies = proxies;
  }

  connect(_: http.ClientRequest, { host = "localhost", port }: AgentConnectOpts): http.Agent {
    const url = new URL(`${this.protocol}//${isIPv6(host) ? `[${host}]` : host}:${port}`);
    const proxy = proxyFor(url, this.#proxies);
    if (!proxy) return this.#direct;
    return this.protocol === "https:" ? new HttpsProxyAgent(proxy) : new HttpProxyAgent(proxy);
  }
}
