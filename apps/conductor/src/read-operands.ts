import { InvalidArgumentError } from "@nightloom/cli";

/** A commander parser for a commit, or enough of its start. */
export function commitId(text: string): string {
  const id = text.trim().toLowerCase();
  if (/^[0-9a-f]{7,64}$/.test(id)) return id;
  throw new InvalidArgumentError('Write at least 7 characters of the commit that "conductor show" names.');
}

/** A commander parser for what a finding is. `council mark` says `real` for `right`. */
export function rightOrWrong(text: string): "right" | "wrong" {
  const word = text.trim().toLowerCase();
  if (word === "wrong") return word;
  if (word === "right" || word === "real") return "right";
  throw new InvalidArgumentError("Write right or wrong.");
}
