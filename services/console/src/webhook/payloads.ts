import type { SwarmSettings } from "@swarmboard/config";
import type { CaseReason } from "@swarmboard/projection";
import type { Card } from "../api/shapes.ts";

export type WebhookFormat = NonNullable<SwarmSettings["review"]["webhookFormat"]>;

export interface Announcement {
  board: string;
  consoleUrl: string | undefined;
  cases: (Pick<Card, "seq" | "topic" | "writer" | "submitter" | "verdict" | "standing"> & {
    reason: CaseReason;
    conflictsWith?: number | undefined;
  })[];
}

const discordHosts = /(^|\.)discord(app)?\.com$/;
const teamsHosts = /\.(webhook\.office\.com|logic\.azure\.com|api\.powerplatform\.com)$/;
const numbersInTextMax = 10;

export function formatFor({ hostname, pathname }: URL): WebhookFormat {
  // With that ending, Discord takes Slack's payload.
  if (discordHosts.test(hostname) && !pathname.endsWith("/slack")) return "discord";
  return teamsHosts.test(hostname) ? "teams" : "json";
}

export function payloadOf(format: WebhookFormat, { board, consoleUrl, cases }: Announcement): object {
  const numbers = cases
    .slice(0, numbersInTextMax)
    .map(({ seq, conflictsWith }) => (conflictsWith ? `#${seq} against #${conflictsWith}` : `#${seq}`));
  const summary = `${cases.length} new ${cases.length === 1 ? "case" : "cases"} on ${board}: ${numbers.join(", ")}`;
  const text = [summary, consoleUrl].join(" ").trim();
  if (format === "discord") return { content: text.slice(0, 2000), allowed_mentions: { parse: [] } };
  const linked = cases.map((item) => ({ ...item, url: consoleUrl && `${consoleUrl}#/entry/${item.seq}` }));
  const json = { text, board, cases: linked };
  if (format === "json") return json;
  const card = {
    type: "AdaptiveCard",
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    version: "1.2",
    // A text run, unlike a text block, is not read as Markdown.
    body: [{ type: "RichTextBlock", inlines: [{ type: "TextRun", text: summary }] }],
    actions: consoleUrl ? [{ type: "Action.OpenUrl", title: "Open the console", url: consoleUrl }] : [],
  };
  // Teams shares its hosts with Power Automate, where a flow of the user's own may read the plain fields.
  return {
    ...json,
    type: "message",
    attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content: card }],
  };
}
