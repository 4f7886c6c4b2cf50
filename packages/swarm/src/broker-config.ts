import { brokerKeyOf } from "@swarmboard/board";
import { builtIn, limits } from "@swarmboard/core";
import { accountName, accountsOf } from "./accounts.ts";
import type { Keyring } from "./keyring.ts";
import type { SwarmSettings } from "./schema.ts";

/** What differs between the places where a broker runs. */
export interface BrokerPlace {
  listen: string;
  storeFolder: string;
}

/** nats-server's configuration for a swarm. It holds public keys only. */
export function brokerConfig(swarm: SwarmSettings, keyring: Keyring, place: BrokerPlace): string {
  const brokerKeys = (identity: string): string[] => {
    const seed = keyring.credentials.get(identity)?.seed;
    return seed ? [brokerKeyOf(seed)] : [];
  };
  const config = {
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
    accounts: accountsOf(swarm, brokerKeys),
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
