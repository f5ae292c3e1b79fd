import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { AppError, errorCode } from "./errors.js";

interface Addon {
  tryLock(fd: number, offset: number, length: number, exclusive: boolean): void;
}

let addon: Addon | undefined;

/** Locks a byte range for this open file alone. Gives false if another holds it. */
export function tryKernelLock(fd: number, offset: number, length: number): boolean {
  addon ??= loadAddon();
  try {
    addon.tryLock(fd, offset, length, true);
    return true;
  } catch (error) {
    if (errorCode(error) === "EAGAIN") return false;
    throw error;
  }
}

/** The package's own loader reads some twenty files, a third of a hook's time. Its version is pinned, so we skip that. */
function loadAddon(): Addon {
  const require = createRequire(import.meta.url);
  const host = `${process.platform}-${process.arch}`;
  try {
    return require(
      join(dirname(require.resolve("fs-native-extensions")), "prebuilds", host, "fs-native-extensions.node"),
    );
  } catch (cause) {
    throw new AppError("locks-unavailable", `The file-lock module does not load on this system (${host}).`, {
      hint: "Install the package again. It needs Linux with glibc, macOS or Windows, on x64 or arm64.",
      cause,
    });
  }
}
