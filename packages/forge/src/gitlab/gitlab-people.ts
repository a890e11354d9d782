import type { Account } from "../core/pull-request.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import { knowPeople, type People } from "../hosted/people.ts";
import { remember } from "../hosted/remember.ts";
import type { User } from "./wire.ts";

type Me = User & { name: string; bot?: boolean; email?: string; commit_email?: string };
type Member = User & { access_level: number; state: string };

const DEVELOPER = 30;
const MAINTAINER = 40;

export type GitLabPeople = People & {
  readAccount(): Promise<Account | undefined>;
  /** The token's role, as GitLab numbers them. */
  ownLevel(): Promise<number>;
  /** Whether the token seems to be a maintainer's own. */
  isPersonsToken(): Promise<boolean>;
};

/** Write permission is the Developer role or a higher one, in the project or through any of its groups. */
export function gitlabPeople(api: Api, hasToken: boolean): GitLabPeople {
  const readMe = remember(
    async () => (hasToken ? api.get<Me>(`${api.root}/user`).catch(tolerate(403)) : undefined),
    api.now,
    3600_000,
  );

  async function levelOf(login: string): Promise<number> {
    // The query also matches parts of names.
    const members = await api.list<Member>("/members/all", { query: login });
    const own = members.filter(({ username, state }) => username === login && state === "active");
    return Math.max(0, ...own.map(({ access_level }) => access_level));
  }

  async function readAccount(): Promise<Account | undefined> {
    const me = await readMe();
    const email = me?.commit_email || me?.email;
    return me && email ? { login: me.username, name: me.name, email } : undefined;
  }

  const ownLevel = remember(async () => levelOf((await readMe())?.username ?? ""), api.now, 60_000);
  const dialect = {
    whoAmI: async () => (await readMe())?.username,
    canWrite: async (login: string) => (await levelOf(login)) >= DEVELOPER,
    readAccount,
  };
  return {
    ...knowPeople(dialect, api.now),
    readAccount,
    ownLevel,
    isPersonsToken: async () => !(await readMe())?.bot && (await ownLevel()) >= MAINTAINER,
  };
}
