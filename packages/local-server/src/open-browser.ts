import { spawn } from "node:child_process";

/** Starts `$BROWSER` or the system's opener. Gives whether it could be started. */
export function openBrowser(url: string): Promise<boolean> {
  const system = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] }[process.platform as string];
  // Without a display, xdg-open starts a text browser.
  const desktop = process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? ["xdg-open"] : [];
  const [command, ...args] = process.env.BROWSER ? [process.env.BROWSER] : (system ?? desktop);
  if (!command) return Promise.resolve(false);
  const child = spawn(command, [...args, url], { stdio: "ignore", detached: true });
  child.unref();
  return new Promise((resolve) => child.on("spawn", () => resolve(true)).on("error", () => resolve(false)));
}
