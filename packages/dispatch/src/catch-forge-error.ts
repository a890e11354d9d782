import { ForgeError } from "@nightloom/forge";

/** A forge that fails delays only what it was asked about, so `instead` answers for it. Any other error is thrown. */
export async function catchForgeError<T, Instead>(
  asking: Promise<T>,
  instead: (error: ForgeError) => Instead,
): Promise<T | Instead> {
  try {
    return await asking;
  } catch (error) {
    if (error instanceof ForgeError) return instead(error);
    throw error;
  }
}
