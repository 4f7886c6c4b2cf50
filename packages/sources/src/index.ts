export type { Block, Cell, Document, Place, Row, TableBlock, TextBlock, UnreadPart } from "./document.ts";
export { visibleText } from "./extract.ts";
export { hostPatternProblem } from "./hosts.ts";
export type { SourceLimits } from "./limits.ts";
export { createSourceReader } from "./reader.ts";
export type {
  HostResolver,
  SourceDocument,
  SourceFailure,
  SourceFailureCode,
  SourcePolicy,
  SourceReader,
  SourceReaderOptions,
} from "./source.ts";
export { toSourceUri } from "./uri.ts";
