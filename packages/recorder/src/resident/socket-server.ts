// The way in for Node programs: one JSON line each way.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import type { Request } from "./channel.js";

/** The shortest limit among the systems, less the closing zero. */
const MAX_SOCKET_PATH = 103;
const MAX_REQUEST_LENGTH = 4096;

export interface SocketServer {
  address: string;
  close(): void;
}

export async function serveSocket(
  stateFolder: string,
  onRequest: (request: Request) => Promise<unknown>,
): Promise<SocketServer> {
  const server = createServer((socket) => {
    let text = "";
    socket.setEncoding("utf8").on("error", () => {});
    socket.on("data", async (chunk) => {
      text += chunk;
      if (text.length > MAX_REQUEST_LENGTH) socket.destroy();
      else if (text.endsWith("\n")) {
        const answer = await (async () => onRequest(JSON.parse(text)))().catch(() => undefined);
        socket.end(answer === undefined ? "" : `${JSON.stringify(answer)}\n`);
      }
    });
  });
  const address = newAddress(stateFolder);
  await once(server.listen(address), "listening");
  if (process.platform !== "win32") chmodSync(address, 0o600);
  return { address, close: () => removeSocket(address) };
}

/** Also clears away the socket of a recorder that was killed. */
export function removeSocket(address: string): void {
  if (/[/]turnal-\w{6}[/]socket$/.test(address)) rmSync(dirname(address), { recursive: true, force: true });
}

/** A name that only the channel folder tells, in a folder that only this user can enter. */
function newAddress(stateFolder: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\turnal-${randomBytes(16).toString("hex")}`;
  const fits = Buffer.byteLength(join(stateFolder, "turnal-XXXXXX/socket")) <= MAX_SOCKET_PATH;
  return join(mkdtempSync(join(fits ? stateFolder : "/tmp", "turnal-")), "socket");
}
