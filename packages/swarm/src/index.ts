export { accountName, accountsOf } from "./accounts.ts";
export { type QueueState, readQueues, untilIdle } from "./activity.ts";
export { applySwarm } from "./apply.ts";
export { backUp } from "./backup.ts";
export { accountsFile, type BrokerPlace, brokerConfig } from "./broker-config.ts";
export { charterOf, identitiesOf } from "./charter.ts";
export { brokerImage } from "./compose/brokers.ts";
export { composeFileOf, writeCompose } from "./compose/write.ts";
export {
  type Broker,
  type BrokerLauncher,
  type BrokerRequest,
  freePort,
  launchEmbeddedBroker,
} from "./embedded-broker.ts";
export { adminPublicKeys, ensureKeyring, isRevoked, type Keyring, keyPath, writePrivately } from "./keyring.ts";
export { type LocalOptions, type LocalSwarm, provisionAt, startLocalSwarm } from "./local-swarm.ts";
export { setPaused } from "./pausing.ts";
export { cliCommand, packageFolder, type Service, servicesOf } from "./programs.ts";
export { provision } from "./provision.ts";
export { type QuotaUse, quotaWarning, readQuotas } from "./quota.ts";
export { restoreBackup } from "./restore.ts";
export { runningUrl, stateFolderOf } from "./run-file.ts";
export type { AgentSettings, ModelSettings, Policy, Swarm, SwarmSettings, TopicSettings } from "./schema.ts";
export { findServer } from "./server-binary.ts";
export { consumersOf, streamsOf, verifierAckWaitMs } from "./streams.ts";
export { type OnLine, type Program, type Supervised, Supervisor } from "./supervisor.ts";
export { findSwarmFile, loadSwarm, parseSwarm, swarmFileName } from "./swarm-file.ts";
export { decodeText } from "./text-file.ts";
