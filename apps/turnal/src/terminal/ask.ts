import { AppError, inertText } from "@turnal/platform";

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

const cancelled = (): AppError => new AppError("cancelled", "Cancelled. Nothing was changed.");

/** Goes on only after a yes: from --yes, or from the person at the terminal. */
export async function requireConsent(question: string, yes: boolean | undefined): Promise<void> {
  if (yes) return;
  if (!canAsk()) throw new AppError("needs-consent", question, { hint: "Nothing was changed. Add --yes to go ahead." });
  const { confirm } = await import("@clack/prompts");
  if ((await confirm({ message: inertText(question), initialValue: false })) !== true) throw cancelled();
}

export async function pick<T>(question: string, choices: { value: T; label: string; hint: string }[]): Promise<T> {
  const { select, isCancel } = await import("@clack/prompts");
  const options = choices.map(({ label, hint }, value) => ({ value, label: inertText(label), hint: inertText(hint) }));
  const chosen = await select({ message: question, options, maxItems: 12 });
  if (isCancel(chosen)) throw cancelled();
  return choices[chosen]?.value as T;
}
