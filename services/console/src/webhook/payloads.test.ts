import { expect, test } from "vitest";
import { formatFor, payloadOf } from "./payloads.ts";

const cases = [{ seq: 7, topic: "t", writer: "w", verdict: "contradicted", standing: "flagged", reason: "flagged" }];
const announcement = { board: "@everyone", consoleUrl: "http://127.0.0.1:7700/", cases };

test.each([
  ["https://discord.com/api/webhooks/1/key", "discord"],
  ["https://canary.discordapp.com/api/webhooks/1/key?thread_id=2", "discord"],
  ["https://discord.com/api/webhooks/1/key/slack", "json"],
  ["https://acme.webhook.office.com/webhookb2/key", "teams"],
  ["https://prod-01.westeurope.logic.azure.com:443/workflows/key", "teams"],
  ["https://default1.2.environment.api.powerplatform.com/powerautomate/key", "teams"],
  ["https://hooks.slack.com/services/key", "json"],
  ["https://notdiscord.com/hook", "json"],
])("%s is sent the %s payload", (url, format) => {
  expect(formatFor(new URL(url))).toBe(format);
});

test("Discord gets content that mentions nobody, and Teams an adaptive card", () => {
  expect(payloadOf("discord", announcement)).toEqual({
    content: "1 new case on @everyone: #7 http://127.0.0.1:7700/",
    allowed_mentions: { parse: [] },
  });
  const content = { type: "AdaptiveCard", actions: [{ type: "Action.OpenUrl", url: announcement.consoleUrl }] };
  expect(payloadOf("teams", announcement)).toMatchObject({
    type: "message",
    attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }],
  });
});
