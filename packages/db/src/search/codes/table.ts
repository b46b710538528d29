/** A word holds one bit of this many facts, so one operation works on all of them. */
export const LANES = 32;

/** Binary codes, turned on their side: each block of 32 facts has one word for each dimension. */
export interface CodeTable {
  ids: Float64Array;
  /** The first fact of a block is in the highest bit. */
  words: Int32Array;
  /** How well each dimension tells these facts apart. With some models, many have nearly always the same sign. */
  variances: Float32Array;
}

/** In a record, after the id as a float and the code's length as an integer. */
const CODE_OFFSET = 12;

export const recordBytes = (dimensions: number): number => CODE_OFFSET + dimensions / 8;

/** From records as Postgres sends them. `dimensions` is a multiple of 32. */
export function codeTable(records: Buffer, dimensions: number): CodeTable {
  const view = new DataView(records.buffer, records.byteOffset);
  const size = recordBytes(dimensions);
  const ids = new Float64Array(records.length / size);
  const words = new Int32Array(Math.ceil(ids.length / LANES) * dimensions);
  for (let row = 0; row < ids.length; row++) {
    ids[row] = view.getFloat64(row * size);
    const first = Math.floor(row / LANES) * dimensions + (row % LANES);
    for (let bit = 0; bit < dimensions; bit += LANES) {
      words[first + bit] = view.getInt32(row * size + CODE_OFFSET + bit / 8);
    }
  }
  for (let at = 0; at < words.length; at += LANES) transpose(words, at);

  const positive = new Int32Array(dimensions);
  for (let at = 0; at < words.length; at++) (positive[at % dimensions] as number) += countBits(words[at] as number);
  return { ids, words, variances: Float32Array.from(positive, (count) => count * (ids.length - count)) };
}

/** Mirrors a square of 32 by 32 bits in its diagonal, by swapping ever smaller squares. */
function transpose(words: Int32Array, start: number): void {
  for (let side = LANES / 2, mask = 0xffff; side > 0; side >>= 1, mask ^= mask << side) {
    for (let row = 0; row < LANES; row = (row + side + 1) & ~side) {
      const upper = words[start + row] as number;
      const lower = words[start + row + side] as number;
      const differing = (upper ^ (lower >>> side)) & mask;
      words[start + row] = upper ^ differing;
      words[start + row + side] = lower ^ (differing << side);
    }
  }
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
