import type { Background, Material } from "./material.ts";
import { clip, fence, showPath } from "./text.ts";

/** What every prompt says ahead of the files, and the names of the texts that had to be cut. */
export function writeBriefing(material: Material, room: number): { briefing: string; clipped: string[] } {
  const { task, notes, skipped = [], background = [] } = material;
  const clipped: string[] = [];
  const section = (heading: string, name: string, text: string, bytes: number, tag = name): string => {
    if (Buffer.byteLength(text) > bytes) clipped.push(name);
    return `${heading}:\n${fence(tag, clip(text, bytes))}`;
  };
  const said = background.filter(({ text }) => text.trim() !== "");
  const share = fairShare(said, room);
  const names = skipped.map(showPath).join("\n");
  const sections = [
    task
      ? section("The task", "task", task, room)
      : "No task was stated; infer the purpose from the material.",
    notes && section("The repository's notes on what matters in a review", "notes", notes, room),
    ...said.map(({ title, text }) => section(title, `section "${title}"`, text, share, "background")),
    names && section("Also changed, but not shown", "list of skipped files", names, room >> 2, "skipped"),
  ];
  return { briefing: sections.filter(Boolean).join("\n\n"), clipped };
}

/** The most bytes that one text may have, where short texts leave the rest of their room to long ones. */
function fairShare(texts: Background[], room: number): number {
  const sizes = texts.map(({ text }) => Buffer.byteLength(text)).sort((a, b) => a - b);
  let left = room;
  for (const [at, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - at));
    if (size > share) return share;
    left -= size;
  }
  return room;
}
