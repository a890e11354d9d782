/** One line of `conductor doctor`. `output` is what a failing command printed, redacted. */
export type Diagnosis = {
  name: string;
  status: "ok" | "warn" | "fail";
  detail: string;
  output?: string;
  remedy?: string;
};
