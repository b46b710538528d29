import * as fc from 'fast-check';

export interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  additionalProperties?: boolean | Schema;
}

/** By argument name, values that get past validation or name something that exists. */
export type Known = Record<string, unknown[]>;

/** 25,000 tokens, at three bytes to a token. */
export const LONGEST_REPLY = 75_000;

const TEXTS = [
  ...[
    '',
    ' ',
    '\0',
    'a\ud83d',
    '\n\r\u2028a',
    '\u202ea',
    'ǅﬃİß',
    '发布窗口',
    '👩‍👩‍👧',
    '\ufdfa',
    '__proto__',
    'constructor',
  ],
  ...["'; --", '%_\\', '$1 $& (?<', '{"a":', '0', '-1', '999999999999999', 'editor', 'We moved from Vim to Helix.'],
];
const TIMES = [
  ...['1000-01-01', '0001-01-01', '1969-12-31T23:59:59.999Z', '2024-02-29T12:00+14:00', '2026-02-30', '9999-12-31'],
  ...['9999-12-31T23:59:59.999Z', '+275760-09-13T00:00:00Z'],
];
const NUMBERS = [0, 1, 2, 3, 7, -1, 0.5, 2 ** 15, 2 ** 31, Number.MAX_SAFE_INTEGER, 1e300];

export const junk: fc.Arbitrary<unknown> = fc.oneof(
  fc.constantFrom<unknown>(null, true, [], {}, [[]], [null], JSON.parse('{"__proto__": {"a": 1}}'), { toString: 1 }),
  fc.constantFrom<unknown>(...TEXTS, ...NUMBERS, `${'['.repeat(10_000)}${']'.repeat(10_000)}`),
  fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }),
);

function text({ maxLength = 300 }: Schema, name: string): fc.Arbitrary<string> {
  if (/_at$|^as_of$|^since$|^until$/.test(name)) return fc.constantFrom(...TIMES);
  const length = Math.min(maxLength, 8000);
  const longest = ['a', '发', 'a b. ', '\ufdfa'].map((unit) => ''.padEnd(length, unit));
  return fc.oneof(fc.constantFrom(...TEXTS, ...longest), fc.string({ unit: 'grapheme', minLength: 1 }));
}

/** Values of the advertised type, many of them at its edges. */
function fitting(schema: Schema, known: Known, name = ''): fc.Arbitrary<unknown> {
  const generated = ofType(schema, known, name);
  const usual = known[name];
  return usual ? fc.oneof({ arbitrary: fc.constantFrom(...usual), weight: 3 }, generated) : generated;
}

function ofType(schema: Schema, known: Known, name: string): fc.Arbitrary<unknown> {
  const { type, properties, required = [], items = {}, minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (type === 'string') return text(schema, name);
  if (type === 'boolean') return fc.boolean();
  if (type === 'array') return fc.array(fitting(items, known), { maxLength: Math.min(schema.maxItems ?? 4, 4) });
  if (type === 'integer' || type === 'number') {
    return fc.constantFrom(minimum, maximum, ...NUMBERS.filter((number) => number >= minimum && number <= maximum));
  }
  if (!properties) return fc.dictionary(fc.constantFrom('category', ...TEXTS), junk, { maxKeys: 2 });
  const fields = Object.entries(properties).map(([field, inner]) => {
    const value = fitting(inner, known, field);
    return [field, required.includes(field) ? value : fc.oneof(fc.constant(undefined), value)];
  });
  return fc.record(Object.fromEntries(fields));
}

/** A tool's arguments: most fit its schema, and the rest have one field replaced or added. */
export function argumentsFor(schema: Schema, known: Known): fc.Arbitrary<Record<string, unknown>> {
  const whole = fitting(schema, known) as fc.Arbitrary<Record<string, unknown>>;
  const field = fc.constantFrom('unheard_of', ...Object.keys(schema.properties ?? {}));
  const broken = fc.tuple(whole, field, junk).map(([args, name, value]) => ({ ...args, [name]: value }));
  return fc.oneof({ arbitrary: whole, weight: 3 }, broken);
}

/** `FUZZ_SEED` and `FUZZ_SCALE` make a different or a longer run. */
export function sample<T>(arbitrary: fc.Arbitrary<T>, count: number, stream = 0): Promise<T[]> {
  const { FUZZ_SEED = 1, FUZZ_SCALE = 1 } = process.env;
  return fc.sample(arbitrary, { seed: Number(FUZZ_SEED) * 1000 + stream, numRuns: count * Number(FUZZ_SCALE) });
}
