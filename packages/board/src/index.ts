export { type QueueState, readQueues, untilIdle } from "./activity.ts";
export { type Alert, alertCodes, alertsOf, describeAlert, isSerious, type SwarmState } from "./alerts.ts";
export { askQuery, type QueryReply } from "./ask-query.ts";
export { type Board, boardOf, connect, connectionOf, type UpdateOptions, type WaitOptions } from "./board.ts";
export { Connection, openConnection } from "./connection.ts";
export { brokerKeyOf, type Credentials, createSeed, readCredentials, signerOf } from "./credentials.ts";
export { Decoder, type KeySource } from "./decoder.ts";
export { type DiskUse, diskLevel, fullDiskMessage, readDisk } from "./disk.ts";
export { decryptFor, type EntryBound, encryptFor, entryBoundSchema } from "./entry-bound.ts";
export {
  destroyKeys,
  type ListedErasure,
  listErasures,
  listedErasure,
  orderOf,
  parseErasures,
} from "./erasure-orders.ts";
export { watchErasures } from "./erasure-watch.ts";
export { formatHeading, formatItem, type Heading, type Item } from "./export-file.ts";
export { ExportLog } from "./export-log.ts";
export { isSignedByFast } from "./fast-signing.ts";
export { KeyStore, newKey, type StoredKey } from "./key-store.ts";
export type { Log, Range } from "./log.ts";
export { LogFold } from "./log-fold.ts";
export { createLogger, type Logger } from "./logger.ts";
export { type Gauge, type Meter, timed } from "./meter.ts";
export {
  announcePresence,
  type Presence,
  PresenceTracker,
  presenceIntervalMs,
  readPresence,
  reportCrash,
  type ServicePresence,
} from "./presence.ts";
export { type Outgoing, publish } from "./publish.ts";
export type { Delivery, Lane } from "./pull.ts";
export { type Abandonment, type DeliveryResult, drainMsMax, runQueue } from "./queue.ts";
export { blockedWriters, isOnReserve, type QuotaUse, quotaOf, quotaWarning, readQuotas, streamMarks } from "./quota.ts";
export { BoardReader, type Head, type Query, type Reading, requireCount, type Scope } from "./reader.ts";
export { ProvenanceRecorder } from "./recorder.ts";
export { isPlainTextRefusal, plainTextRefusal } from "./refusals.ts";
export { watchRulings } from "./ruling-watch.ts";
export {
  rankPositions,
  type SearchOptions,
  type SearchResult,
  searchBoard,
  searchLimitMax,
  warningOf,
} from "./search.ts";
export { sendEntries } from "./send-entries.ts";
export { type ConnectOptions, dial, openSession, Session } from "./session.ts";
export { type Parked, SideState, type StoredParked } from "./side-state.ts";
export { StreamLog } from "./stream-log.ts";
export { arrivals, laneOf, subscriberOf, type WatchOptions, watch } from "./subscription.ts";
export { readAlerts, readSwarmState } from "./swarm-state.ts";
export type { ResultOptions, SubmitOptions, Submitted, TaskFilter, TaskResult } from "./tasks.ts";
export { describeState, TaskError } from "./tasks.ts";
export { type AnyTopic, nameOf, parseBody, requireBody, type Topic, type TopicRef, topic } from "./topic.ts";
export { inTraceOf } from "./tracing.ts";
export { acceptedGaps, truncated } from "./truncation.ts";
export { VerdictLog } from "./verdict-log.ts";
export { readView, type ViewOptions } from "./viewing.ts";
export { Bell, backoffMs, coalesce, onShutdown, pause } from "./waiting.ts";
export type { EntryRef, Intent, WriteOptions, Written } from "./writer.ts";
export { BoardWriter, ConflictError, currentBody, seqOf, unknownEntry, untilUncontended } from "./writer.ts";
