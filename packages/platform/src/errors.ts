export interface AppErrorOptions {
  /** The next step for the user. */
  hint?: string | undefined;
  /** Facts for programs, such as the candidates for an ambiguous name. */
  details?: Record<string, unknown> | undefined;
  cause?: unknown;
}

/** The one error that our libraries throw on purpose. `code` is stable; `message` names the cause. */
export class AppError extends Error {
  override readonly name = "AppError";
  readonly code: string;
  readonly hint: string | undefined;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: string, message: string, { hint, details, cause }: AppErrorOptions = {}) {
    super(message, { cause });
    this.code = code;
    this.hint = hint;
    this.details = details;
  }

  toJSON(): { code: string; message: string } & Pick<AppErrorOptions, "hint" | "details"> {
    return { code: this.code, message: this.message, hint: this.hint, details: this.details };
  }
}

const SYSTEM_HINTS: Record<string, string> = {
  ENOSPC: "Free some disk space and try again.",
  EDQUOT: "Free some of your disk quota and try again.",
  EACCES: "Check the owner and permissions of that path.",
  EPERM: "Check the owner and permissions of that path.",
  EROFS: "Run the command where the file system is writable.",
};

/** The `code` of a system error or an AppError, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  const code = errorCode(error) ?? "unexpected";
  const message = error instanceof Error ? error.message : String(error);
  return new AppError(code, message, { hint: SYSTEM_HINTS[code], cause: error });
}

/** Runs a file operation, and gives `undefined` if its path does not exist. */
export function unlessMissing<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw error;
  }
}
