import type { JSX } from "preact";
import type { Row } from "../api.ts";
import { withoutMarkup } from "../entry/markdown.ts";
import { DisputeBadge, RowText, StandingBadge, VerdictBadge, When } from "../parts/badges.tsx";
import { Scrolls } from "../parts/states.tsx";
import { href } from "../place.ts";
import { escapePattern } from "../source/locate.ts";
import { authorOf } from "../wording.ts";

export function EntryTable({ entries, words = "" }: { entries: Row[]; words?: string | undefined }): JSX.Element {
  const escaped = words.split(/\s+/).filter(Boolean).map(escapePattern);
  const marked = (text: string): (string | JSX.Element)[] =>
    (escaped.length > 0 ? text.split(new RegExp(`(${escaped.join("|")})`, "iu")) : [text]).map((piece, index) =>
      index % 2 ? <mark key={index}>{piece}</mark> : piece,
    );
  return (
    <Scrolls name="Entries" isPanel>
      <table class="entries">
        <thead>
          <tr>
            {["Entry", "Text", "Topic", "Writer", "Task", "Verdict", "Standing", "Stored"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map((row) => {
            const { seq, text, topic, task, key, verdict, storedAt } = row;
            return (
              <tr key={seq} data-seq={seq}>
                <td>
                  <a href={href(`entry/${seq}`)}>#{seq}</a>
                </td>
                <td class="wide">
                  <a class="excerpt" dir="auto" href={href(`entry/${seq}`)} tabIndex={-1}>
                    <RowText row={row}>{marked(withoutMarkup(text))}</RowText>
                  </a>
                  {key !== null && (
                    <a
                      class="key"
                      title="This key's versions"
                      href={href("board", { topic, key, task: task ?? undefined })}
                    >
                      key <bdi>{key}</bdi>
                    </a>
                  )}
                </td>
                <td class="name">{topic}</td>
                <td class="name">{authorOf(row)}</td>
                <td class="name">{task !== null && <a href={href("task", { name: task })}>{task}</a>}</td>
                <td>
                  <VerdictBadge verdict={verdict} />
                </td>
                <td>
                  <p class="badges">
                    <StandingBadge {...row} />
                    <DisputeBadge {...row} />
                  </p>
                </td>
                <td>
                  <When time={storedAt} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scrolls>
  );
}
