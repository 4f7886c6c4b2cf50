import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Connection, openConnection } from "@swarmboard/board";
import { findSwarmFile, loadSwarm } from "@swarmboard/config";
import { BoardError, builtIn, hasCode } from "@swarmboard/core";
import { isRevoked, keyPath, runningUrl, stateFolderOf } from "@swarmboard/deploy";

export interface SwarmOption {
  swarm?: string | undefined;
}

/** How to act as an identity of the swarm that `--swarm`, the environment or the working folder names. */
export async function findAccess(
  { swarm }: SwarmOption,
  identity: string,
): Promise<{ url: string; credentials: string }> {
  const { SWARMBOARD_URL: givenUrl, SWARMBOARD_CREDENTIALS: given } = process.env;
  if (givenUrl && given && !swarm) return { url: givenUrl, credentials: given };
  const path = findSwarmFile(swarm);
  if (!existsSync(path))
    throw new BoardError("bad_config", `There is no ${path}. Make a swarm with "swarmboard init DIR".`);
  const stateFolder = stateFolderOf(dirname(path));
  const url = givenUrl || (await runningUrl(stateFolder));
  if (!url)
    throw new BoardError(
      "broker_unreachable",
      `The swarm in ${dirname(path)} is not running. Start it with "swarmboard up".`,
    );
  const credentials = keyPath(stateFolder, identity);
  if (existsSync(credentials)) return { url, credentials };
  const advice = isRevoked(credentials)
    ? 'It is revoked; "swarmboard rotate" gives it a new one.'
    : 'Declare it under "agents" in swarm.yaml, then run "swarmboard apply" or "swarmboard up".';
  throw new BoardError("bad_credentials", `The swarm has no key for ${JSON.stringify(identity)}. ${advice}`);
}

/** Runs one command on the operator's connection. */
export async function asOperator<Value>(
  options: SwarmOption,
  command: (connection: Connection) => Promise<Value>,
  { allowsLoss = false } = {},
): Promise<Value> {
  const connection = await openConnection(await findAccess(options, builtIn.operator), allowsLoss);
  try {
    return await command(connection);
  } catch (cause) {
    if (!hasCode(cause, "undeclared_topic") || !(await hasNewTopics(connection, options))) throw cause;
    const advice = 'swarm.yaml has topics that the running swarm lacks: run "swarmboard apply".';
    throw new BoardError(cause.code, `${cause.message}\n${advice}`, { cause });
  } finally {
    await connection.session.close();
  }
}

async function hasNewTopics({ charter }: Connection, options: SwarmOption): Promise<boolean> {
  const swarm = await loadSwarm(options.swarm).catch(() => undefined);
  const isNew = (topic: string): boolean => !charter.topics.some(({ name }) => name === topic);
  return swarm?.board === charter.name && Object.keys(swarm.topics).some(isNew);
}

/** For when a filter by name found nothing, which a misspelling must not pass for. */
export function requireIdentity({ charter }: Connection, name: string | undefined): void {
  const names = charter.identities.map((identity) => identity.name);
  if (name === undefined || names.includes(name)) return;
  const known = names.map((item) => JSON.stringify(item)).join(", ");
  throw new BoardError("bad_argument", `The swarm has no identity ${JSON.stringify(name)}. It has ${known}.`);
}
