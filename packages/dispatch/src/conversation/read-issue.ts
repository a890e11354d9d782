// Reads all that belongs to an issue, once, when its run is about to start.
import type { Comment, QueuedIssue } from "@nightloom/forge";
import type { RunTask } from "@nightloom/runs";
import { catchForgeError } from "../catch-forge-error.ts";
import type { ReadOnlyForge } from "../lease.ts";
import { addressesIn, withoutInvisible } from "../text/visible-text.ts";
import { composeThread, type Said, trustOf, versionOf } from "./thread.ts";

const MOST_LINKED = 5;
const MOST_IMAGES = 8;
/** Each costs a request. */
const MOST_VOUCHES_ASKED = 50;

type Tracker = Pick<ReadOnlyForge, "findVoucher" | "getOpening" | "listComments">;

type WholeIssue = Pick<RunTask, "title" | "body" | "comments" | "leftOut" | "images" | "heard">;

export async function readIssue(
  tracker: Tracker,
  issue: QueuedIssue,
  comments: Comment[],
): Promise<WholeIssue> {
  const notes = new Set<string>();
  const orNote = <T>(what: string, asking: Promise<T>): Promise<T | undefined> =>
    catchForgeError(
      asking,
      ({ message }): undefined => void notes.add(`${what}, which could not be read (${message})`),
    );

  async function withVouches(number: number, said: Said[]): Promise<Said[]> {
    const strangers = said.filter((one) => !one.ours && !trustOf(one, issue));
    const vouched = new Set<Said>();
    for (const one of strangers.slice(-MOST_VOUCHES_ASKED)) {
      if (await orNote("who has vouched for a comment", tracker.findVoucher(number, one))) vouched.add(one);
    }
    return said.map((one) => (vouched.has(one) ? { ...one, vouched: true } : one));
  }

  async function readLinked(number: number): Promise<Said[]> {
    const opening = await tracker.getOpening(number);
    if (!opening) return [];
    const said = [opening, ...(await tracker.listComments(number))];
    return withVouches(
      number,
      said.map((one) => ({ ...one, issue: number })),
    );
  }

  const said = await withVouches(issue.number, comments);
  const own = composeThread(issue, said);
  const links = linkedIssues(issue, [own.body, ...own.comments.map(({ body }) => body)]);
  for (const number of links.slice(0, MOST_LINKED))
    said.push(...((await orNote(`#${number}`, readLinked(number))) ?? []));
  if (links.length > MOST_LINKED) notes.add(`the linked issues after the first ${MOST_LINKED}`);

  const thread = links.length > 0 ? composeThread(issue, said) : own;
  const images = imagesOf(issue, thread, said);
  if (images.length > MOST_IMAGES) notes.add(`the images after the first ${MOST_IMAGES}`);
  return {
    ...thread,
    title: withoutInvisible(issue.title),
    leftOut: [...thread.leftOut, ...notes],
    images: images.slice(0, MOST_IMAGES),
    heard: comments.filter(({ trusted }) => trusted).map(versionOf),
  };
}

/** The issues of the same tracker that the texts name, as `#12`, `acme/shop#12` or by their address. */
export function linkedIssues(
  { number, url, reference }: Pick<QueuedIssue, "number" | "url" | "reference">,
  texts: string[],
): number[] {
  const prefixes = new Set(["#", reference.replace(/\d+$/, ""), url.replace(/\d+$/, "")]);
  const words = texts.flatMap((text) => addressesIn(text).prose.split(/[\s(),;]+/));
  const numbers = words.flatMap((word) => {
    const [, prefix = "", digits] =
      /^(.{0,300}?[#/])(\d{1,9})(?:#issuecomment-\d+)?[.:!?]*$/.exec(word) ?? [];
    return prefixes.has(prefix) ? Number(digits) : [];
  });
  return [...new Set(numbers)].filter((other) => other !== number && other > 0);
}

function imagesOf(
  issue: QueuedIssue,
  thread: Pick<RunTask, "body" | "comments">,
  said: Said[],
): NonNullable<RunTask["images"]> {
  const texts = [
    { number: issue.number, body: thread.body, attachments: issue.attachments },
    ...thread.comments.map(({ id, body, issue: linked }) => ({
      number: linked ?? issue.number,
      body,
      attachments: said.find((one) => one.id === id && one.issue === linked)?.attachments,
    })),
  ];
  const images = texts.flatMap(({ number, body, attachments = [] }) =>
    [...addressesIn(body).images, ...attachments].map((url) => ({ issue: number, url: url.slice(0, 2000) })),
  );
  // A file that is attached and also shown in the text has two addresses, which end alike.
  const nameOf = ({ url }: { url: string }): string => /[0-9a-f-]{36}$/.exec(url)?.[0] ?? url;
  return [...Map.groupBy(images, nameOf).values()].flatMap(([first]) => first ?? []);
}
