import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  hash,
  type KeyObject,
  sign,
  verify,
} from "node:crypto";
import { AppError, readTextFile, writeFileAtomic } from "@turnal/platform";

/** A device is named after its key, so no other key can publish under its name. */
export function deviceIdOf(publicKey: string): string {
  return hash("sha256", Buffer.from(publicKey, "base64")).slice(0, 32);
}

export class DeviceKey {
  readonly id: string;
  /** Base64 of the SPKI encoding. */
  readonly publicKey: string;
  readonly #privateKey: KeyObject;

  constructor(path: string) {
    try {
      this.#privateKey = createPrivateKey(readTextFile(path) ?? "");
    } catch (cause) {
      throw new AppError("damaged-key", `This device's signing key, ${path}, is missing or damaged.`, {
        hint: "Restore it, or delete it and run `turnal share enable` to publish as a new device.",
        cause,
      });
    }
    this.publicKey = createPublicKey(this.#privateKey).export({ type: "spki", format: "der" }).toString("base64");
    this.id = deviceIdOf(this.publicKey);
  }

  sign(bytes: Uint8Array): string {
    return sign(null, bytes, this.#privateKey).toString("base64");
  }
}

export function createDeviceKey(path: string): void {
  const { privateKey } = generateKeyPairSync("ed25519");
  writeFileAtomic(path, privateKey.export({ type: "pkcs8", format: "pem" }), { mode: 0o600 });
}

/** Gives a check that is false for a bad signature, and for every signature if the key is no Ed25519 key. */
export function signatureCheck(publicKey: string): (bytes: Uint8Array, signature: string) => boolean {
  try {
    const key = createPublicKey({ key: Buffer.from(publicKey, "base64"), type: "spki", format: "der" });
    if (key.asymmetricKeyType !== "ed25519") return () => false;
    return (bytes, signature) => verify(null, bytes, key, Buffer.from(signature, "base64"));
  } catch {
    return () => false;
  }
}
