import { type Api, tolerate } from "./api.ts";
import type { PeopleDialect } from "./dialect.ts";
import { remember } from "./remember.ts";
import type { WireUser } from "./wire.ts";

/** Who may be listened to, and whose marks are ours. */
export type People = {
  me(): Promise<string | undefined>;
  isTrusted(login: string | undefined): Promise<boolean>;
  /** Keeps the items that this installation could have written. */
  keepOurs<T extends { user: WireUser }>(items: T[]): Promise<T[]>;
};

const PERMISSION_MS = 60_000;

export function knowPeople(dialect: PeopleDialect, now: () => number): People {
  const me = remember(() => dialect.whoAmI(), now);
  const canWrite = remember((login: string) => dialect.canWrite(login), now, PERMISSION_MS);

  // An App is no collaborator, so the forge reports no permission for it.
  const isTrusted = async (login: string | undefined) =>
    login !== undefined && (login.endsWith("[bot]") ? login === (await me()) : canWrite(login));

  async function isOurs(user: WireUser): Promise<boolean> {
    if (!user) return false;
    const login = await me();
    // A workflow's token cannot ask for its name. GitHub calls it a bot, and Gitea gives it a negative id.
    const couldBeMe = login === undefined ? user.type === "Bot" || user.id < -1 : user.login === login;
    // A token that may only read cannot ask who may write. Nor could it edit what they wrote.
    return couldBeMe || ((await isTrusted(user.login).catch(tolerate(403))) ?? false);
  }

  return {
    me,
    isTrusted,
    async keepOurs(items) {
      const ours = await Promise.all(items.map(({ user }) => isOurs(user)));
      return items.filter((_, at) => ours[at]);
    },
  };
}

/** Whether an account has more than write permission. */
export async function administers(api: Api, login: string): Promise<boolean> {
  const path = `/collaborators/${encodeURIComponent(login)}/permission`;
  const found = await api.get<{ permission: string; role_name?: string }>(path).catch(tolerate(403, 404));
  return [found?.permission, found?.role_name].some((name) => /^(?:owner|admin|maintain)$/.test(name ?? ""));
}

/** An issue's assignees without our own account, unless that is a person's. */
export async function otherAssignees(
  logins: string[],
  people: People,
  isPersonsToken: () => Promise<boolean>,
): Promise<string[]> {
  if (logins.length === 0 || (await isPersonsToken())) return logins;
  const me = await people.me();
  return logins.filter((login) => login !== me);
}
