import type { Attachment } from "@nightloom/forge";
import type { RunTask } from "@nightloom/runs";
import type { TurnImage } from "@nightloom/worker";
import { catchForgeError } from "../catch-forge-error.ts";
import type { ReadOnlyForge } from "../lease.ts";

/** Providers take 5 MB an image, counted in base64. */
const MOST_BYTES = 3_750_000;
/** They are sent again with each request of the turn. */
const MOST_BYTES_IN_ALL = 8_000_000;

const SIGNATURES: [TurnImage["mediaType"], RegExp][] = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8/],
  ["image/webp", /^RIFF.{4}WEBP/s],
];

const WHY: Record<Attachment["kind"], string> = {
  read: "is not a PNG, JPEG, GIF or WebP image",
  elsewhere: "is not on the forge",
  missing: "the forge did not give",
  "too-large": "is too large",
};

/** Fetches a task's screenshots, and says of each of the others why it is left out. */
export async function readImages(
  tracker: Pick<ReadOnlyForge, "readAttachment">,
  listed: NonNullable<RunTask["images"]>,
): Promise<{ images: TurnImage[]; leftOut: string[] }> {
  const images: TurnImage[] = [];
  const leftOut: string[] = [];
  let room = MOST_BYTES_IN_ALL;
  for (const { issue, url } of listed) {
    const reading = tracker.readAttachment(issue, url, Math.min(MOST_BYTES, room));
    const file = await catchForgeError(reading, (): Attachment => ({ kind: "missing" }));
    const data = file.kind === "read" ? file.bytes : new Uint8Array();
    const start = Buffer.from(data.subarray(0, 12)).toString("latin1");
    const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
    if (mediaType) {
      images.push({ mediaType, data });
      room -= data.length;
    } else leftOut.push(`the attachment ${url.slice(0, 200)}, which ${WHY[file.kind]}`);
  }
  return { images, leftOut };
}
