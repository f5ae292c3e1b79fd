import type { Agent } from "./agent.js";
import { claude } from "./agents/claude.js";
import { codex } from "./agents/codex.js";
import { copilot } from "./agents/copilot.js";
import { gemini } from "./agents/gemini.js";
import { opencode } from "./agents/opencode.js";
import { pi } from "./agents/pi.js";

export const AGENTS: Agent[] = [claude, codex, copilot, gemini, opencode, pi];
