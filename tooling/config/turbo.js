// Runs turbo with its telemetry off, on any shell.
process.env.TURBO_TELEMETRY_DISABLED = "1";
await import("turbo/bin/turbo");
