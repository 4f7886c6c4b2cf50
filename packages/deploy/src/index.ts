export { applySwarm, discardState } from "./apply.ts";
export { backUp } from "./backup.ts";
export { accountsFile, type BrokerPlace, brokerConfig } from "./broker-config.ts";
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
export { serveMaintenance } from "./maintenance.ts";
export { setPaused } from "./pausing.ts";
export { cliCommand, packageFolder, type Service, servicesOf } from "./programs.ts";
export { provision } from "./provision.ts";
export { recoverBoard } from "./recover.ts";
export { restoreBackup } from "./restore.ts";
export { runningUrl, stateFolderOf } from "./run-file.ts";
export { findServer } from "./server-binary.ts";
export { type OnLine, type Program, type Supervised, Supervisor } from "./supervisor.ts";
