/** The part of Secretlint's rule interface that we drive. */
interface Rule {
  create(
    context: { createTranslator(): () => void; report(result: { range: [number, number] }): void },
    options: object,
  ): { file(source: { content: string; ext: string; filePath: string }): void };
}

declare const loaders: Record<string, () => Rule>;
export = loaders;
