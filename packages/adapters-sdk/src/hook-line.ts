export interface HookLineOptions {
  /** The `hooks.command` setting. Its default, `turnal`, stands for the launcher. */
  command: string;
  adapter: string;
  /** Leave it out if the payload names the event. */
  hook?: string;
  /** The variable in which the agent passes its project folder, if it has one. */
  projectVariable?: string;
  /**
   * `any-shell` is for an agent that runs hooks in the user's own shell, which may be fish. `no-braces` is for one that
   * expands variables in its settings itself, and gets nested braces wrong.
   */
  dialect?: "any-shell" | "no-braces";
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it
const STATE_FOLDER = "${TURNAL_STATE_DIR:-${XDG_STATE_HOME:-$HOME/.local/state}/turnal}";
const LOCATE_WITHOUT_BRACES = [
  "turnal_hook=~/.local/state/turnal/hook",
  '[ -z "$XDG_STATE_HOME" ] || turnal_hook="$XDG_STATE_HOME/turnal/hook"',
  '[ -z "$TURNAL_STATE_DIR" ] || turnal_hook="$TURNAL_STATE_DIR/hook"',
].join("; ");

/**
 * The shell command for an agent's settings. It is the same on every machine and in every release, is silent where
 * Turnal is not installed, and always exits 0. The launcher is sourced, which saves starting a second shell.
 */
export function hookLine({ command, adapter, hook = "-", projectVariable, dialect }: HookLineOptions): string {
  if (command !== "turnal") return `${command} adapter capture ${adapter} ${hook} 2>/dev/null || true`;
  const project = projectVariable ? ` "$${projectVariable}"` : "";
  const locate = dialect === "no-braces" ? LOCATE_WITHOUT_BRACES : `turnal_hook="${STATE_FOLDER}/hook"`;
  const source = `set -- ${adapter} ${hook}${project}; ${locate}; [ -r "$turnal_hook" ] && . "$turnal_hook" 2>/dev/null`;
  return dialect === "any-shell" ? `sh -c 'trap "exit 0" EXIT; ${source}'` : `trap 'exit 0' EXIT; ${source}`;
}

/** Recognises our hook lines, and those of the original Turnal, which `init` replaces. */
export function isTurnalHook(command: unknown): boolean {
  const ours =
    /\bturnal_hook=|\bturnal[\w.-]*['"]? (?:claude-hook|codex-hook|adapter capture)\b| adapter capture \S+ \S+ 2>\/dev\/null \|\| true$/;
  return typeof command === "string" && ours.test(command);
}
