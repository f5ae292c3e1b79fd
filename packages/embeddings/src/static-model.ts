import { createHash } from "node:crypto";
import { Tokenizer } from "@huggingface/tokenizers";
import { readTensor } from "./safetensors.js";

export const MODEL_FILES = ["tokenizer.json", "model.safetensors"] as const;
export type ModelFiles = Record<(typeof MODEL_FILES)[number], Buffer>;

const MAX_TOKENS = 512;
const MAX_CHARACTERS = MAX_TOKENS * 8;

/** A model2vec model: one fixed vector for each token, and a text is the mean of its tokens. */
export class StaticModel {
  readonly dimensions: number;
  /** Changes with the weights and with the tokenizer. */
  readonly fingerprint: string;
  readonly #tokenizer: Tokenizer;
  readonly #unknownId: number | undefined;
  readonly #vectors: Float32Array;
  /** Newer models share vectors between tokens, and weigh each token. */
  readonly #rowOfToken: Float32Array | undefined;
  readonly #weights: Float32Array | undefined;

  constructor(files: ModelFiles) {
    const tensors = files["model.safetensors"];
    const embeddings = readTensor(tensors, "embeddings");
    if (!embeddings?.shape[1]) throw new RangeError("model.safetensors has no matrix of embeddings");
    const definition = JSON.parse(files["tokenizer.json"].toString());
    this.#tokenizer = new Tokenizer(definition, {});
    this.#unknownId = definition.model.unk_id ?? definition.model.vocab?.[definition.model.unk_token];
    this.dimensions = embeddings.shape[1];
    this.#vectors = embeddings.values;
    this.#rowOfToken = readTensor(tensors, "mapping")?.values;
    this.#weights = readTensor(tensors, "weights")?.values;
    this.fingerprint = createHash("sha256").update(tensors).update(files["tokenizer.json"]).digest("hex").slice(0, 32);
  }

  /** Of length 1, or all zeros if the model knows none of the text. */
  embed(text: string): Float32Array {
    const { dimensions } = this;
    const ids: number[] = this.#tokenizer.encode(text.slice(0, MAX_CHARACTERS), { add_special_tokens: false }).ids;
    const sum = new Float32Array(dimensions);
    for (const id of ids.filter((token) => token !== this.#unknownId).slice(0, MAX_TOKENS)) {
      const [start, weight] = [(this.#rowOfToken?.[id] ?? id) * dimensions, this.#weights?.[id] ?? 1];
      for (let at = 0; at < dimensions; at++) sum[at] = (sum[at] as number) + (this.#vectors[start + at] ?? 0) * weight;
    }
    const length = Math.hypot(...sum) || 1;
    return sum.map((value) => value / length);
  }
}
