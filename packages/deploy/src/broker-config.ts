import { join } from "node:path";
import { brokerKeyOf } from "@swarmboard/board";
import type { SwarmSettings } from "@swarmboard/config";
import { type Account, accountName, accountsOf } from "@swarmboard/config";
import { builtIn, limits, Subjects, sha256 } from "@swarmboard/core";
import { type Keyring, writePrivately } from "./keyring.ts";

/** What differs between the places where a broker runs. */
export interface BrokerPlace {
  listen: string;
  storeFolder: string;
  /**
   * The state folder's accounts file, as a path from the folder of this configuration. Without it the
   * accounts are part of the configuration, where `apply` cannot change them.
   */
  accountsFile?: string | undefined;
}

export interface BrokerAccounts {
  accounts: Record<string, Account>;
  /** A subject that answers only on a server that has loaded exactly these accounts, with their imports working. */
  probe: string;
}

/** From the state folder. It has a folder of its own so that a broker's container can mount it without the keys. */
export const accountsFile = "broker/accounts.conf";

/** nats-server's configuration for a swarm. It holds public keys only. */
export function brokerConfig(swarm: SwarmSettings, keyring: Keyring, place: BrokerPlace): string {
  const settings = serverSettings(swarm, place);
  if (place.accountsFile !== undefined) return configIncluding(settings, place.accountsFile);
  return `${JSON.stringify({ ...settings, accounts: brokerAccounts(swarm, keyring).accounts }, null, 2)}\n`;
}

export function serverSettings(swarm: SwarmSettings, place: BrokerPlace): Record<string, unknown> {
  return {
    listen: place.listen,
    max_payload: limits.messageBytesMax,
    max_pending: 256 * 1024 ** 2,
    jetstream: {
      store_dir: place.storeFolder,
      // The streams' quotas are the limit. The default here is a share of the free disk, which must cover them all.
      max_file_store: 1024 ** 5,
      sync_interval: swarm.broker.sync === "always" ? "always" : "2m",
    },
    system_account: accountName(swarm, builtIn.system),
  };
}

export function configIncluding(settings: Record<string, unknown>, accountsPath: string): string {
  const lines = Object.entries(settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}\n`);
  return `${lines.join("")}accounts {\n  include ${JSON.stringify(accountsPath)}\n}\n`;
}

export function brokerAccounts(swarm: SwarmSettings, keyring: Keyring): BrokerAccounts {
  const accounts = accountsOf(swarm, (identity) => {
    const seed = keyring.credentials.get(identity)?.seed;
    return seed ? [brokerKeyOf(seed)] : [];
  });
  const probe = `swarmboard.applied.${sha256(JSON.stringify(accounts)).slice(0, 16)}`;
  const subject = `$JS.API.STREAM.INFO.${new Subjects(swarm.board).boardStream}`;
  const service = { account: accountName(swarm, builtIn.admin), subject };
  for (const account of Object.values(accounts)) account.imports?.push({ service, to: probe });
  return { accounts, probe };
}

/** The inside of an `accounts` block, so that a server can include it beside accounts of its own. */
export function writeAccounts(stateFolder: string, swarm: SwarmSettings, keyring: Keyring): Promise<void> {
  const { accounts } = brokerAccounts(swarm, keyring);
  const lines = [
    "# Written by Swarmboard from swarm.yaml; edits are overwritten. It holds public keys only.",
    `# system_account: ${accountName(swarm, builtIn.system)}`,
    ...Object.entries(accounts).map(([name, account]) => `"${name}": ${JSON.stringify(account, null, 2)}`),
  ];
  return writePrivately(join(stateFolder, accountsFile), `${lines.join("\n")}\n`, 0o644);
}
