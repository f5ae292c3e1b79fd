import { constants, deflateRawSync, deflateSync } from "node:zlib";

/** The most that one stored deflate block holds. */
export const PIECE_BYTES = 0xffff;

const ADLER_MODULUS = 65_521;

export function deflate(data: Uint8Array): Buffer {
  // Setting up zlib's tables costs more than compressing a small file, so small files get small tables.
  const tables = data.length <= 4096 && { windowBits: 13, memLevel: 5 };
  return deflateSync(data, { level: 1, chunkSize: data.length + (data.length >> 10) + 128, ...tables });
}

/**
 * Builds a zlib stream (RFC 1950) piece by piece. zlib's own streams allocate a buffer for each piece, and spend
 * seconds on a large archive or video; this one copies what does not compress and leaves no garbage for it.
 */
export class PiecewiseDeflate {
  readonly #write: (bytes: Uint8Array) => void;
  #adlerLow = 1;
  #adlerHigh = 0;
  #piecesToCopy = 0;

  constructor(write: (bytes: Uint8Array) => void) {
    this.#write = write;
    write(Uint8Array.of(0x78, 0x01));
  }

  push(piece: Uint8Array): void {
    this.#checksum(piece);
    if (this.#piecesToCopy-- > 0) {
      const size = piece.length;
      this.#write(Uint8Array.of(0, size, size >> 8, ~size, ~size >> 8));
      this.#write(piece);
      return;
    }
    const compressed = deflateRawSync(piece, { level: 1, finishFlush: constants.Z_SYNC_FLUSH });
    if (piece.length === PIECE_BYTES && compressed.length > piece.length * 0.7) this.#piecesToCopy = 31;
    this.#write(compressed);
  }

  end(): void {
    const [high, low] = [this.#adlerHigh, this.#adlerLow];
    this.#write(Uint8Array.of(1, 0, 0, 0xff, 0xff, high >> 8, high, low >> 8, low));
  }

  #checksum(piece: Uint8Array): void {
    let [low, high] = [this.#adlerLow, this.#adlerHigh];
    for (let at = 0; at < piece.length; ) {
      // The sums stay within 31 bits for this many bytes.
      for (const end = Math.min(at + 2048, piece.length); at < end; at++) {
        low += piece[at] as number;
        high += low;
      }
      low %= ADLER_MODULUS;
      high %= ADLER_MODULUS;
    }
    [this.#adlerLow, this.#adlerHigh] = [low, high];
  }
}
