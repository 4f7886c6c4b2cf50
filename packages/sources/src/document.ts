// The document model. Every format parses to this, and judges, `fetchSource` and the console all read it.
// It is plain JSON data, so it can be stored and sent between threads.

export interface Document {
  /** In reading order. Struck, hidden and deleted text is left out. */
  blocks: Block[];
  /** The parts that were not read. What the blocks lack may be in one of these. */
  unread: UnreadPart[];
}

export type Block = TextBlock | TableBlock;

/** Where a block is in its file. Pages and slides count from 1. */
export interface Place {
  page?: number;
  sheet?: string;
  slide?: number;
}

interface Placed {
  /** What governs the block, outermost first: headings, a list's lead-in and parent items, or the keys above a field. */
  scope: string[];
  place?: Place;
}

export interface TextBlock extends Placed {
  /** A `field` is one named value, such as a JSON key or a form's box, with the text `name: value`. */
  kind: "heading" | "paragraph" | "item" | "field" | "code" | "note";
  text: string;
  /** A heading's level or a list item's depth, from 1. */
  level?: number;
  /** Set for a checkbox. An unticked one does not assert its text. */
  checked?: boolean;
  /** Fields with the same number are of one record, such as a JSON object, and describe the same thing. */
  record?: number;
}

export interface TableBlock extends Placed {
  kind: "table";
  caption?: string;
  /** The headers of each column, outermost first. Empty for a column that has none. */
  columns: string[][];
  rows: Row[];
  /** It is not sure which cell is under which header, so the table supports nothing. */
  uncertain?: boolean;
}

export interface Row {
  /** The row groups that it is in, outermost first. Its own label is in its cells. */
  groups: string[];
  /** One for each column, empty ones included. A merged cell is repeated in each place that it covers. */
  cells: Cell[];
}

export interface Cell {
  /** As shown. The lines of a cell are separated by a line feed. */
  text: string;
  /** The number shown, by its column's convention: -1250 for `(1,250)`, 1250.5 for `1250,5`, 12 for `12%`. */
  value?: number;
  /** It is a number that can be read in two ways, such as `1.250`, and its column does not say which. */
  ambiguous?: boolean;
}

export interface UnreadPart {
  /** For a person, such as "page 3 is a scanned image". */
  reason: string;
  place?: Place;
}
