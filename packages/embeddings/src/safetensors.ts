export interface Tensor {
  shape: number[];
  values: Float32Array;
}

type Reader = [bytes: number, read: (view: DataView, at: number) => number];

const READERS: Record<string, Reader> = {
  F64: [8, (view, at) => view.getFloat64(at, true)],
  F32: [4, (view, at) => view.getFloat32(at, true)],
  F16: [2, (view, at) => halfFloat(view.getUint16(at, true))],
  I64: [8, (view, at) => Number(view.getBigInt64(at, true))],
  I32: [4, (view, at) => view.getInt32(at, true)],
  I8: [1, (view, at) => view.getInt8(at)],
};

/** A safetensors file is the length of a JSON header, that header, and then little-endian data. */
export function readTensor(file: Buffer, name: string): Tensor | undefined {
  const dataStart = 8 + Number(file.readBigUInt64LE(0));
  const entry = JSON.parse(file.toString("utf8", 8, dataStart))[name];
  if (!entry) return undefined;
  const {
    dtype,
    shape,
    data_offsets: [from, to],
  } = entry as { dtype: string; shape: number[]; data_offsets: [number, number] };
  const [size, read] = READERS[dtype] ?? [];
  const count = shape.reduce((product, length) => product * length, 1);
  if (!size || !read || to - from !== count * size || dataStart + to > file.length) {
    throw new RangeError(`the tensor "${name}" is cut short or of an unknown type`);
  }
  const view = new DataView(file.buffer, file.byteOffset + dataStart + from, to - from);
  const values = new Float32Array(count);
  for (let at = 0; at < count; at++) values[at] = read(view, at * size);
  return { shape, values };
}

function halfFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, (bits & 0x3ff) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? 2 ** -14 * fraction : 2 ** (exponent - 15) * (1 + fraction));
}
