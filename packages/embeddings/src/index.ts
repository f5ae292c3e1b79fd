export { type Embedder, type EmbedderOptions, loadEmbedder, MODEL_NAME } from "./load-embedder.js";
