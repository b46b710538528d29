import { type CodeTable, countBits, LANES } from './table.ts';

/** The third of the dimensions that matter most to a question ranks facts as well as all of them do. */
const SHARE_READ = 1 / 3;
const PER_STEP = 4;

/** The ids of the `count` facts whose signs agree most with a vector's, in no order. The table's later ones win a tie. */
export function closestCodes(table: CodeTable, vector: Float32Array, count: number): number[] {
  const { ids } = table;
  const above = new Int32Array(Math.ceil(ids.length / LANES));
  const tied = above.map(() => -1);
  tied[tied.length - 1] = -1 << (above.length * LANES - ids.length);
  // Finds the lowest sum that is let in, from its highest bit down.
  for (const bits of agreements(table, vector).reverse()) {
    let wouldPass = 0;
    for (let at = 0; at < bits.length; at++) {
      wouldPass += countBits((above[at] as number) | ((tied[at] as number) & (bits[at] as number)));
    }
    const allPass = wouldPass <= count;
    for (let at = 0; at < bits.length; at++) {
      const higher = (tied[at] as number) & (bits[at] as number);
      if (allPass) (above[at] as number) |= higher;
      tied[at] = allPass ? (tied[at] as number) ^ higher : higher;
    }
  }
  const found: number[] = [];
  for (const marks of [above, tied]) {
    for (let block = marks.length - 1; block >= 0; block--) {
      for (let left = marks[block] as number; left !== 0 && found.length < count; left &= left - 1) {
        found.push(ids[block * LANES + Math.clz32(left & -left)] as number);
      }
    }
  }
  return found;
}

function dimensionsToRead({ variances }: CodeTable, vector: Float32Array): Int32Array {
  const weights = variances.map((variance, at) => variance * Math.abs(vector[at] ?? 0));
  const count = Math.ceil((weights.length * SHARE_READ) / PER_STEP) * PER_STEP;
  const least = weights.toSorted().at(-count) as number;
  const heavier: number[] = [];
  const equal: number[] = [];
  weights.forEach((weight, at) => {
    if (weight >= least) (weight > least ? heavier : equal).push(at);
  });
  return Int32Array.from(heavier.concat(equal).slice(0, count));
}

/**
 * How many signs of each fact agree with the vector's: one array of words for each bit of the sums, lowest first.
 * Each bit is added up as by a full adder, whose carries make the next one's column.
 */
function agreements(table: CodeTable, vector: Float32Array): Int32Array[] {
  const { words, variances } = table;
  const read = dimensionsToRead(table, vector);
  const flips = read.map((dimension) => ((vector[dimension] ?? 0) > 0 ? 0 : -1));
  const blocks = words.length / variances.length;
  const sums = Array.from({ length: LANES - Math.clz32(read.length) }, () => new Int32Array(blocks));
  const column = new Int32Array(read.length / PER_STEP);
  for (let block = 0; block < blocks; block++) {
    const start = block * variances.length;
    // The two lowest bits are most of the work, and stay in registers.
    let ones = 0;
    let twos = 0;
    for (let at = 0; at < read.length; at += PER_STEP) {
      const a = (words[start + (read[at] as number)] as number) ^ (flips[at] as number);
      const b = (words[start + (read[at + 1] as number)] as number) ^ (flips[at + 1] as number);
      const c = (words[start + (read[at + 2] as number)] as number) ^ (flips[at + 2] as number);
      const d = (words[start + (read[at + 3] as number)] as number) ^ (flips[at + 3] as number);
      const first = carry(ones, a, b);
      const second = carry(ones ^ a ^ b, c, d);
      column[at >> 2] = carry(twos, first, second);
      ones ^= a ^ b ^ c ^ d;
      twos ^= first ^ second;
    }
    (sums[0] as Int32Array)[block] = ones;
    (sums[1] as Int32Array)[block] = twos;
    for (let level = 2; level < sums.length; level++) {
      (sums[level] as Int32Array)[block] = addUp(column, column.length >> (level - 2));
    }
  }
  return sums;
}

/** The sum of a column's first words. Its carries, half as many, take their place. */
function addUp(column: Int32Array, height: number): number {
  let sum = height & 1 ? (column[height - 1] as number) : 0;
  for (let at = 1; at < height; at += 2) {
    const a = column[at - 1] as number;
    const b = column[at] as number;
    column[at >> 1] = carry(sum, a, b);
    sum ^= a ^ b;
  }
  return sum;
}

const carry = (a: number, b: number, c: number): number => (a & b) | ((a ^ b) & c);
