export type { Background, Claim, Finding, Progress, Verdict } from "@nightloom/council";
export { describePlace } from "@nightloom/council";
export {
  type Change,
  type MemoryKey,
  type ReadFile,
  readReviewNotes,
  type SavedChange,
} from "./change.ts";
export { fingerprintOf, gatherMaterial } from "./gather-material.ts";
export { type Memory, toEarlierFinding } from "./memory.ts";
export { type OpenMemory, openMemoryFile } from "./memory-file.ts";
export { inlineComments, marksIn } from "./posted/comments.ts";
export { type Question, readMemory, readTag, writeTag } from "./posted/review-tag.ts";
export { renderForBuilder } from "./reports/for-builder.ts";
export { renderHtml } from "./reports/html.ts";
export { renderMarkdown } from "./reports/markdown.ts";
export { renderSarif } from "./reports/sarif.ts";
export {
  describeRun,
  describeTally,
  describeUnread,
  explainTally,
  groupFindings,
  listCaveats,
  otherReports,
  standingFindings,
} from "./reports/wording.ts";
export { readBareCommit } from "./repository/git-files.ts";
export { searchRemote } from "./repository/remote-search.ts";
export { planReview, type ReviewOptions, reviewChange } from "./review-change.ts";
export type { ReviewPlan, ReviewResult } from "./review-result.ts";
export { type Ruling, rulingOf } from "./ruling.ts";
export { findRunFolder, loadSavedChange, newRunFolder, upgradeResult } from "./run-folder.ts";
export type { CouncilSettings } from "./settings.ts";
export { expandShortNames } from "./short-names.ts";
export { readDiffFile, readDocuments, readerOfFolder } from "./sources/files.ts";
export { type Checkout, type GitScope, inspectCheckout, readCheckout, readGitChange } from "./sources/git.ts";
export { readReviewFile } from "./sources/review-file.ts";
