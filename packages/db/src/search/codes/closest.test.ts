import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { closestCodes } from './closest.ts';
import { codeTable, recordBytes } from './table.ts';

function tableOf(codes: boolean[][], dimensions: number) {
  const records = codes.map((code, id) => {
    const record = Buffer.alloc(recordBytes(dimensions));
    record.writeDoubleBE(id);
    const start = record.length - dimensions / 8;
    code.forEach((bit, at) => {
      if (bit) record[start + (at >> 3)] |= 0x80 >> (at % 8);
    });
    return record;
  });
  const pages = [records.slice(0, 64), records.slice(64)].map((page) => Buffer.concat(page));
  return codeTable(Readable.from(pages), codes.length + 40, dimensions);
}

const signs = (length: number) => fc.array(fc.boolean(), { minLength: length, maxLength: length });

test('the choice is that of counting agreeing signs one by one', async () => {
  const cases = fc.constantFrom(96, 288, 384).chain((dimensions) =>
    fc.record({
      dimensions: fc.constant(dimensions),
      codes: fc.array(signs(dimensions), { minLength: 1, maxLength: 100, size: 'max' }),
      asked: signs(dimensions),
      count: fc.integer({ min: 1, max: 70 }),
    }),
  );
  await fc.assert(
    fc.property(cases, async ({ dimensions, codes, asked, count }) => {
      // The question uses every third dimension, which is as many as are read.
      const vector = Float32Array.from(asked, (bit, at) => (at % 3 ? 0 : bit ? 1 : -1));
      const agreeing = codes.map((code) => code.filter((bit, at) => at % 3 === 0 && bit === asked[at]).length);
      const best = [...codes.keys()].sort((a, b) => agreeing[b] - agreeing[a] || b - a).slice(0, count);
      const table = await tableOf(codes, dimensions);
      table.variances.fill(1);
      expect(new Set(closestCodes(table, vector, count))).toEqual(new Set(best));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('dimensions that have one sign in every fact are passed over, however large they are', async () => {
  const codes = Array.from({ length: 64 }, (_, id) =>
    Array.from({ length: 96 }, (_, at) => at < 64 || Boolean((id >> (at % 6)) & 1)),
  );
  const vector = Float32Array.from(codes[21], (bit, at) => (at < 64 ? 9 : bit ? 1 : -1));
  expect(closestCodes(await tableOf(codes, 96), vector, 1)).toEqual([21]);
});
