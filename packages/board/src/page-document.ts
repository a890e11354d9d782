import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";

// This file is one folder deep both as source and once it is built.
const BUILT = new URL("../dist/page/", import.meta.url);

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path fill="#7c7ff2" d="M10 2a10 10 0 1 0 12 12A9 9 0 0 1 10 2"/></svg>`;

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The whole page as one document, and a policy that lets it run only its own code and ask only its own server. */
export async function loadPage(): Promise<{ html: string; policy: string }> {
  const read = (name: string): Promise<string> => readFile(new URL(name, BUILT), "utf8");
  const [script, style] = await Promise.all([read("board.js"), read("board.css")]);
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Nightloom</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style}</style>
<body><noscript>The board needs JavaScript. "conductor status" tells the same in a terminal.</noscript>
<script type="module">${script}</script>`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ];
  return { html, policy: policy.join("; ") };
}
