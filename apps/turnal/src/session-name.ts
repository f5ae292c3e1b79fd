import { listStreams } from "@turnal/event-log";
import type { Workspace } from "@turnal/workspace";

/** The session that a label or prefix stands for. A full id, which agents give, is known without opening the index. */
export async function sessionIdFor(workspace: Workspace, given: string): Promise<string> {
  const id = given.trim().toLowerCase();
  if (listStreams(workspace.layout.log).some(({ sessionId }) => sessionId === id)) return id;
  const { History, resolveSession } = await import("@turnal/history");
  return resolveSession(new History(workspace), given).id;
}
