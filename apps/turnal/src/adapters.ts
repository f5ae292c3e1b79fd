import { claudeAdapter } from "@turnal/adapters-claude";
import type { Adapter } from "@turnal/adapters-sdk";

export const ADAPTERS: Adapter[] = [claudeAdapter];

export const HOOK_FILES: string[] = ADAPTERS.flatMap(({ settingsFiles }) => settingsFiles.map(({ path }) => path));
