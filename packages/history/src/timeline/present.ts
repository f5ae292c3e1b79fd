import { type CheckpointState, CheckpointWriter } from "@turnal/checkpoint-store";
import { loadConfig, type Workspace } from "@turnal/workspace";

/** The workspace as it is now, for comparing. It is no checkpoint, and leaves no event. */
export function presentState(workspace: Workspace): Promise<CheckpointState> {
  return new CheckpointWriter(workspace).snapshot({ config: loadConfig(workspace).config });
}
