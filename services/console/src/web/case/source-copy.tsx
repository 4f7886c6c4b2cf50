import type { Block, Document, Row, TableBlock, TextBlock } from "@swarmboard/sources";
import { useQuery } from "@tanstack/preact-query";
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api.ts";
import { number } from "../wording.ts";
import { Long } from "./evidence.tsx";

/** Blocks and table rows are shown this many at a time, since a whole source would freeze the page. */
const linesPerStep = 300;
const lineCharactersMax = 20_000;

/** A source as the verifier read it. A very long one, or one kept by the first release, has only its text. */
export function SourceCopy({ hash }: { hash: string }): JSX.Element {
  const path = `evidence/${hash}`;
  const { data, error } = useQuery({
    queryKey: [path],
    queryFn: () => call<{ text: string; document?: Document }>(path),
  });
  if (data?.document) return <DocumentView document={data.document} />;
  return <Long isCode text={data?.text ?? error?.message ?? "Loading…"} />;
}

function DocumentView({ document: { blocks, unread } }: { document: Document }): JSX.Element {
  const [linesMax, setLinesMax] = useState(linesPerStep);
  const shown: Block[] = [];
  let lines = 0;
  for (const block of blocks) {
    if (lines < linesMax)
      shown.push(block.kind === "table" ? { ...block, rows: block.rows.slice(0, linesMax - lines) } : block);
    lines += block.kind === "table" ? block.rows.length : 1;
  }
  return (
    <div class="long source-copy">
      {unread.slice(0, linesPerStep).map(({ reason }, at) => (
        <p key={at} class="warning">
          Not read: {reason}
        </p>
      ))}
      {shown.map((block, at) => (
        <Fragment key={at}>
          {whereIs(block) !== whereIs(shown[at - 1]) && block.kind !== "heading" && (
            <p class="where" dir="auto">
              {whereIs(block)}
            </p>
          )}
          {block.kind === "table" ? <Table table={block} /> : <Text block={block} />}
        </Fragment>
      ))}
      {lines > linesMax && (
        <button type="button" onClick={() => setLinesMax(2 * linesMax)}>
          Show more ({number(lines - linesMax)} lines left)
        </button>
      )}
    </div>
  );
}

/** A block's page or slide and what governs it. For a heading, that of the blocks under it. */
function whereIs(block: Block | undefined): string {
  if (!block) return "";
  const { page, slide } = block.place ?? {};
  const place = [page && `Page ${page}`, slide && `Slide ${slide}`];
  return [...place, ...block.scope, block.kind === "heading" && block.text].filter(Boolean).join(" › ");
}

function Text({ block: { kind, text, checked } }: { block: TextBlock }): JSX.Element {
  const mark = checked === undefined ? (kind === "item" ? "• " : "") : checked ? "☑ " : "☐ ";
  return (
    <p class={`is-${kind}`} dir="auto">
      {mark}
      {text.length > lineCharactersMax ? `${text.slice(0, lineCharactersMax)}…` : text}
    </p>
  );
}

function Table({ table: { caption, columns, rows, uncertain } }: { table: TableBlock }): JSX.Element {
  const groupOf = (row: Row | undefined): string => row?.groups.join(" › ") ?? "";
  return (
    <>
      {uncertain && <p class="warning">It is not sure which cell is under which header, so this supports nothing.</p>}
      <table>
        {caption && <caption dir="auto">{caption}</caption>}
        {columns.some(({ length }) => length > 0) && (
          <thead>
            <tr>
              {columns.map((headers, column) => (
                <th key={column} scope="col" dir="auto">
                  {headers.join(" › ")}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map((row, at) => (
            <Fragment key={at}>
              {groupOf(row) !== groupOf(rows[at - 1]) && (
                <tr>
                  <th colSpan={columns.length} dir="auto">
                    {groupOf(row)}
                  </th>
                </tr>
              )}
              <tr>
                {row.cells.map(({ text }, column) => (
                  <td key={column} dir="auto">
                    {text}
                  </td>
                ))}
              </tr>
            </Fragment>
          ))}
        </tbody>
      </table>
    </>
  );
}
