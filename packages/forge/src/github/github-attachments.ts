import type { Address } from "../hosted/address.ts";
import { tolerate } from "../hosted/api.ts";
import type { IssueDialect } from "../hosted/dialect.ts";
import { download } from "../hosted/download.ts";
import type { GitHubClient } from "./github-client.ts";

/** The paths under which GitHub and its Enterprise Server keep what people upload. */
const UPLOAD =
  /^\/(?:user-attachments\/assets|[\w.-]+\/[\w.-]+\/assets\/\d+|storage\/user\/\d+\/files)\/([\w-]+)$/;
const IMAGE_HOST = /^https:\/\/(?:private-)?user-images\.githubusercontent\.com\//;
const SIGNED = /https:\/\/private-user-images\.githubusercontent\.com\/[^"\\\s]+/g;
const RENDERED = "application/vnd.github.html+json";

export function githubAttachments(
  { api, token }: GitHubClient,
  { site }: Address,
): IssueDialect["readAttachment"] {
  const { origin } = new URL(site);

  /** A private repository's upload takes no fine-grained token, but the rendered text has a signed address for it. */
  async function findSigned(number: number, id: string): Promise<string | undefined> {
    for (const path of [`/issues/${number}`, `/issues/${number}/comments?per_page=100`]) {
      const rendered = await api.text(path, RENDERED).catch(tolerate(404));
      const signed = rendered?.match(SIGNED)?.find((url) => url.includes(id));
      if (signed) return signed.replaceAll("&amp;", "&");
    }
    return undefined;
  }

  return async (number, typed, mostBytes) => {
    const url = URL.parse(typed);
    const onGitHubCom = origin === "https://github.com";
    if (url && onGitHubCom && IMAGE_HOST.test(url.href)) return download(url, undefined, mostBytes);
    const id = UPLOAD.exec(url?.pathname ?? "")?.[1];
    if (!id || url?.origin !== origin) return { kind: "elsewhere" };

    const secret = await token();
    const direct = await download(new URL(url.pathname, origin), secret && `token ${secret}`, mostBytes);
    const signed = direct.kind === "missing" && onGitHubCom && (await findSigned(number, id));
    return signed ? download(new URL(signed), undefined, mostBytes) : direct;
  };
}
