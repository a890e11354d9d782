import { ForgeError } from "../forge-error.ts";
import { type Api, tolerate } from "../hosted/api.ts";
import type { PeopleDialect } from "../hosted/dialect.ts";
import { remember } from "../hosted/remember.ts";

type Team = { name: string; permission: string; units_map?: Record<string, string> };

const writes = (permission: string | undefined): boolean =>
  ["write", "admin", "owner"].includes(permission ?? "");

export function giteaPeople(api: Api): PeopleDialect {
  /**
   * Gitea tells a person's permission only to a repository's admin. Others can list who may be assigned,
   * which is everyone with write permission, but also the members of a team that may only read.
   */
  const listAssignees = remember(
    async () => {
      const assignees = await api.get<{ login: string }[]>("/assignees");
      const teams = (await api.get<Team[]>("/teams").catch(tolerate(405))) ?? [];
      const readers = teams.find(
        ({ permission, units_map }) => !writes(permission) && !writes(units_map?.["repo.code"]),
      );
      return { logins: assignees.map(({ login }) => login), readers };
    },
    api.now,
    30_000,
  );

  async function isAssignableWriter(login: string): Promise<boolean> {
    const { logins, readers } = await listAssignees();
    if (!readers) return logins.includes(login);
    const cause = `Gitea tells only a repository's admin who may write to it, and the team ${readers.name} may not`;
    throw new ForgeError("refused", `${cause}; make the token's user an administrator of the repository`);
  }

  return {
    whoAmI: async () =>
      (await api.get<{ login: string }>(`${api.root}/user`).catch(tolerate(401, 403)))?.login,

    async canWrite(login) {
      try {
        const path = `/collaborators/${encodeURIComponent(login)}/permission`;
        return writes((await api.get<{ permission: string }>(path).catch(tolerate(404)))?.permission);
      } catch (error) {
        tolerate(403)(error);
        return isAssignableWriter(login);
      }
    },
  };
}
