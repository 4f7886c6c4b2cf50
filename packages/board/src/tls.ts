import { isIP } from "node:net";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import type { TlsOptions } from "@nats-io/transport-node";

/**
 * The client does not tell Node which server it dialled if that is an IP address, and Node then expects a
 * certificate for "localhost". Expect one for an address in `url` instead.
 */
export function tlsOptions(url: string, files: TlsOptions): TlsOptions & { checkServerIdentity: object } {
  const addresses = url
    .split(",")
    .map((server) => URL.parse(`nats://${server.trim().replace(/^\w+:\/\//, "")}`)?.hostname ?? "")
    .map((host) => host.replace(/^\[|\]$/g, ""))
    .filter((host) => isIP(host) !== 0 || host === "localhost");
  return {
    ...files,
    checkServerIdentity(name: string, certificate: PeerCertificate): Error | undefined {
      const expected = name === "localhost" && addresses.length > 0 ? addresses : [name];
      const errors = expected.map((host) => checkServerIdentity(host, certificate));
      return errors.includes(undefined) ? undefined : errors[0];
    },
  };
}
