export { type Account, accountName, accountsOf } from "./accounts.ts";
export { agentsOf, charterOf, identitiesOf, topicsOf } from "./charter.ts";
export { isMember } from "./consensus.ts";
export { gatewayIdentity, hasGateway, readCallerTokens } from "./gateway.ts";
export { chooseJudge } from "./judge.ts";
export { packageFolder } from "./package-folder.ts";
export type {
  AgentSettings,
  CallerSettings,
  ModelSettings,
  Policy,
  Swarm,
  SwarmSettings,
  TopicSettings,
} from "./schema.ts";
export { type Service, servicesOf } from "./services.ts";
export {
  type ConsumerPlan,
  consumersOf,
  type StreamPlan,
  stateBytesMax,
  streamsOf,
  verifierAckWaitMs,
} from "./streams.ts";
export { findSwarmFile, loadSwarm, parseSwarm, swarmFileName } from "./swarm-file.ts";
export { decodeText } from "./text-file.ts";
