import { createHmac } from "node:crypto";
import type { Message, NotifyTarget } from "./notification.ts";

const SLACK_SECTION_LIMIT = 3_000;

/** The headers and body of the request that brings a message to a target. */
export function formatMessage(target: NotifyTarget, message: Message, now: number) {
  const body = JSON.stringify(FORMATS[target.use](message));
  const signed = target.use === "webhook" && webhookHeaders(message.id, body, target.secret, now);
  return { body, headers: { "content-type": "application/json", ...signed } };
}

const FORMATS = { slack: slackBlocks, teams: teamsCard, webhook: webhookEvent };

/** A word joiner after "@" and "<" breaks every form of mention, and does not show. */
function defuse(text: string): string {
  return text.replace(/[@<]/g, "$&\u2060");
}

function slackBlocks({ title, text, url }: Message): object {
  const escaped = (raw: string) =>
    raw.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const plain = (raw: string, limit: number) => ({
    type: "plain_text",
    text: defuse(raw).slice(0, limit).toWellFormed(),
    emoji: false,
  });
  const link = url && { type: "mrkdwn", verbatim: true, text: `<${escaped(url).replaceAll("|", "%7C")}>` };
  return {
    text: escaped(defuse(title)),
    unfurl_links: false,
    blocks: [
      { type: "header", text: plain(title, 150) },
      ...(text ? [{ type: "section", text: plain(text, SLACK_SECTION_LIMIT) }] : []),
      ...(link ? [{ type: "section", text: link }] : []),
    ],
  };
}

// An Adaptive Card, as a Teams workflow takes it. A TextRun, unlike a TextBlock, is not read as Markdown.
function teamsCard({ title, text, url }: Message): object {
  const paragraph = (raw: string, style = {}) => ({
    type: "RichTextBlock",
    inlines: [{ type: "TextRun", text: defuse(raw), ...style }],
  });
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.4",
    body: [paragraph(title, { weight: "Bolder", size: "Medium" }), ...(text ? [paragraph(text)] : [])],
    actions: url ? [{ type: "Action.OpenUrl", title: "Open", url }] : [],
  };
  return {
    type: "message",
    attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content }],
  };
}

// The receiver may well pass the text on to a chat.
function webhookEvent({ kind, at, key, title, text, url }: Message): object {
  const data = { key, title: defuse(title), text: text && defuse(text), url };
  return { type: kind, timestamp: new Date(at).toISOString(), data };
}

function webhookHeaders(id: string, body: string, secret: string | undefined, now: number) {
  const timestamp = String(Math.floor(now / 1000));
  const headers = { "webhook-id": id, "webhook-timestamp": timestamp };
  if (!secret) return headers;
  const key = secret.startsWith("whsec_") ? Buffer.from(secret.slice("whsec_".length), "base64") : secret;
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { ...headers, "webhook-signature": `v1,${signature}` };
}
