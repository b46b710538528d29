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

/** The next multiple of 32. */
export const inLanes = (count: number): number => Math.ceil(count / LANES) * LANES;

export const recordBytes = (dimensions: number): number => CODE_OFFSET + inLanes(dimensions) / 8;

/**
 * From pages of records as Postgres sends them, which hold `most` records at most. `dimensions` is a multiple of 32,
 * and so is the number of records in each page but the last.
 */
export async function codeTable(pages: AsyncIterable<Buffer>, most: number, dimensions: number): Promise<CodeTable> {
  const wordsFor = (rows: number): number => Math.ceil(rows / LANES) * dimensions;
  const ids = new Float64Array(most);
  const words = new Int32Array(wordsFor(most));
  const positive = new Int32Array(dimensions);
  let filled = 0;
  for await (const records of pages) {
    const end = filled + records.length / recordBytes(dimensions);
    readPage(records, ids.subarray(filled, end), words.subarray(wordsFor(filled), wordsFor(end)), positive);
    filled = end;
  }
  return {
    ids: ids.subarray(0, filled),
    words: words.subarray(0, wordsFor(filled)),
    variances: Float32Array.from(positive, (count) => count * (filled - count)),
  };
}

/** Fills `ids` and `words`, and adds each dimension's positive signs to `positive`. */
function readPage(records: Buffer, ids: Float64Array, words: Int32Array, positive: Int32Array): void {
  const view = new DataView(records.buffer, records.byteOffset);
  const dimensions = positive.length;
  const size = recordBytes(dimensions);
  for (let row = 0; row < ids.length; row++) {
    ids[row] = view.getFloat64(row * size);
    const first = Math.floor(row / LANES) * dimensions + (row % LANES);
    for (let bit = 0; bit < dimensions; bit += LANES) {
      words[first + bit] = view.getInt32(row * size + CODE_OFFSET + bit / 8);
    }
  }
  for (let at = 0; at < words.length; at += LANES) transpose(words, at);
  for (let at = 0; at < words.length; at++) (positive[at % dimensions] as number) += countBits(words[at] as number);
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
