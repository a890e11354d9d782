import { peer } from "@nightloom/testkit";
import { type Browser, chromium } from "playwright-core";

export const browserPeer = peer("chromium");

/** A browser that makes no request of its own. */
export function launchBrowser(): Promise<Browser> {
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const args = [...quiet, "--disable-gpu", "--disable-quic", "--no-first-run"];
  return chromium.launch({ executablePath: browserPeer.path, args });
}
