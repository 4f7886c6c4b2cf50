export type { Block, Cell, Document, Place, Row, TableBlock, TextBlock, UnreadPart } from "./document.ts";
export { hostPatternProblem } from "./fetch/hosts.ts";
export { toSourceUri } from "./fetch/uri.ts";
export type { SourceLimits } from "./limits.ts";
export { parseContent, parseText } from "./parse.ts";
export { createSourceReader } from "./reader.ts";
export { renderBlock, renderDocument } from "./render.ts";
export type {
  Content,
  ContentParser,
  HostResolver,
  ParseResult,
  ReadOptions,
  SourceDocument,
  SourceFailure,
  SourceFailureCode,
  SourcePolicy,
  SourceReader,
  SourceReaderOptions,
  Validators,
} from "./source.ts";
