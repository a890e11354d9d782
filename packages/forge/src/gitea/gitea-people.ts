import { ForgeError } from "../core/forge-error.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { PeopleDialect } from "../hosted/dialect.ts";
import { remember } from "../hosted/remember.ts";

type Team = { id: number; name: string; permission: string; units_map?: Record<string, string> };
type User = { login: string; full_name?: string; email?: string };

const writes = (permission: string | undefined): boolean =>
  ["write", "admin", "owner"].includes(permission ?? "");

const teamWrites = ({ permission, units_map }: Team): boolean =>
  writes(units_map?.["repo.code"] ?? permission);

export function giteaPeople(api: Api): PeopleDialect {
  async function membersOf(teams: Team[]): Promise<string[]> {
    const logins: string[] = [];
    for (const { id, name } of teams) {
      const members = await api.list<User>(`${api.root}/teams/${id}/members`).catch(tolerate(403, 404));
      if (!members) {
        const remedy =
          "use an organisation owner's token with the scope read:organization, or add its user to that team";
        throw new ForgeError(
          "refused",
          `who may write cannot be told without the members of the team ${name}; ${remedy}`,
          { status: 403 },
        );
      }
      logins.push(...members.map(({ login }) => login));
    }
    return logins;
  }

  /** Those who may be assigned are everyone with write permission, but also the teams that may only read. */
  const listWriters = remember(
    async () => {
      const assignees = (await api.get<User[]>("/assignees")).map(({ login }) => login);
      // A repository of a person has no teams.
      const teams = (await api.get<Team[]>("/teams").catch(tolerate(405))) ?? [];
      const readers = await membersOf(teams.filter((team) => !teamWrites(team)));
      const writers = readers.length > 0 ? await membersOf(teams.filter(teamWrites)) : [];
      return assignees.filter((login) => !readers.includes(login) || writers.includes(login));
    },
    api.now,
    30_000,
  );

  const readUser = () => api.get<User>(`${api.root}/user`).catch(tolerate(401, 403));

  return {
    whoAmI: async () => (await readUser())?.login,

    async readAccount() {
      const user = await readUser();
      if (!user) return undefined;
      // A commit is public, and this reply has the real address even of a person who hides it.
      const settings = await api
        .get<{ hide_email: boolean }>(`${api.root}/user/settings`)
        .catch(tolerate(403, 404));
      const masked = `${user.login.toLowerCase()}@noreply.${new URL(api.root).hostname}`;
      const email = (settings?.hide_email === false && user.email) || masked;
      return { login: user.login, name: user.full_name || user.login, email };
    },

    // Gitea tells a person's permission only to a repository's admin, and leaves out what a team grants.
    async canWrite(login) {
      const path = `/collaborators/${encodeURIComponent(login)}/permission`;
      const own = await api.get<{ permission: string }>(path).catch(tolerate(403, 404));
      return writes(own?.permission) || (await listWriters()).includes(login);
    },
  };
}
