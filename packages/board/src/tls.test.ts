import { expect, test } from "vitest";
import { tlsOptions } from "./tls.ts";

test.each([
  ["tls://10.0.0.1:4222, 10.0.0.2", "localhost", "IP Address:10.0.0.2", true],
  ["tls://10.0.0.1:4222", "localhost", "IP Address:10.0.0.9", false],
  ["tls://10.0.0.1:4222", "localhost", "DNS:localhost", false],
  ["tls://localhost:4222", "localhost", "DNS:localhost", true],
  ["tls://a.example,tls://b.example", "a.example", "DNS:a.example", true],
  ["tls://a.example,tls://b.example", "a.example", "DNS:b.example", false],
])("for %s, dialled as %s, a certificate for %s is accepted: %s", (url, name, subjectaltname, isAccepted) => {
  const check = tlsOptions(url, {}).checkServerIdentity as (name: string, certificate: object) => unknown;
  expect(check(name, { subjectaltname, subject: {} }) === undefined).toBe(isAccepted);
});
