export type { Claim, Finding, Progress, Verdict } from "@nightloom/council";
export {
  type Change,
  type Dossier,
  gatherMaterial,
  type ReadFile,
  readReviewNotes,
} from "./gather-material.ts";
export { renderForBuilder } from "./reports/for-builder.ts";
export { renderHtml } from "./reports/html.ts";
export { renderComment, renderMarkdown } from "./reports/markdown.ts";
export { renderSarif } from "./reports/sarif.ts";
export { describeRun, describeTally, listCaveats, standingFindings } from "./reports/wording.ts";
export { type PlanOptions, planReview, type ReviewOptions, reviewChange } from "./review-change.ts";
export type { ReviewPlan, ReviewResult } from "./review-result.ts";
export { findRunFolder, loadDossier, newRunFolder } from "./run-folder.ts";
export type { CouncilRoles, CouncilSettings } from "./settings.ts";
export { readDiffFile, readDocuments, readerOfFolder } from "./sources/files.ts";
export { type GitScope, inspectCheckout, readGitChange } from "./sources/git.ts";
export { readReviewFile } from "./sources/review-file.ts";
