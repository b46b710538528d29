import { z } from 'zod';
import { openCheckpoint } from './checkpoint.ts';
import { describeVerdict, LogCheck } from './log.ts';
import { provesConsistency, type TreeHead } from './proofs.ts';
import { entrySchema, faultInReceipt, fromHex, hexBytes, type Receipt, receiptSchema } from './receipt.ts';
import type { Verifier } from './signing.ts';

export interface Finding {
  holds: boolean;
  text: string;
}

const logLine = z.union([
  z.object({ seq: z.int(), leaf: hexBytes(32), entry: entrySchema.optional() }),
  z.object({ checkpoint: z.string() }),
  z.object({ next_cursor: z.string() }),
]);

/** The data of the tools that give out something signed. */
const signed = z.union([
  receiptSchema.transform((receipt) => ({ receipts: [receipt] })),
  z.object({ receipt: receiptSchema }).transform(({ receipt }) => ({ receipts: [receipt] })),
  z.object({ receipts: z.array(receiptSchema).min(1) }),
  z.object({ checkpoint: z.string(), consistency: z.array(hexBytes(32)).nullish() }),
]);

const document = z.union([signed, z.object({ data: signed }).transform(({ data }) => data)]);

function parse<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** Checks an exported log, a receipt or a checkpoint with nothing but the public key. A log is streamed. */
export async function verifyOffline(
  lines: AsyncIterable<string>,
  verifier: Verifier,
  earlier?: TreeHead,
): Promise<Finding> {
  const check = new LogCheck(earlier);
  const other: string[] = [];
  let isLog: boolean | undefined;
  let note = '';
  for await (const given of lines) {
    const text = given.trim();
    if (text === '' && isLog !== false) continue;
    const line = isLog === false ? undefined : parse(logLine, text);
    isLog ??= line !== undefined && 'seq' in line;
    if (!isLog) other.push(text);
    else if (!line) check.fail(check.size, 'the line is not an entry');
    else if ('checkpoint' in line) note = line.checkpoint;
    else if ('seq' in line && !check.add({ ...line, leaf: fromHex(line.leaf) })) break;
  }
  if (!isLog) return verifyDocument(other.join('\n'), verifier, earlier);
  const verdict = check.finish(openCheckpoint(note, verifier));
  return { holds: verdict.intact, text: describeVerdict(verdict) };
}

function unrecognised(text: string): Finding {
  const cause =
    parse(z.unknown(), text) === undefined
      ? 'this is neither JSON in UTF-8 nor a checkpoint signed by this key'
      : 'this JSON is not a receipt, a checkpoint or an exported audit log, or one of its fields was changed';
  return { holds: false, text: `⚠ INVALID: ${cause}.` };
}

function verifyDocument(text: string, verifier: Verifier, earlier?: TreeHead): Finding {
  const given = openCheckpoint(text, verifier) ? { checkpoint: text, consistency: null } : parse(document, text);
  if (!given) return unrecognised(text);
  if ('receipts' in given) {
    if (earlier) throw new Error('an earlier checkpoint is checked against a log or a later checkpoint, not a receipt');
    const findings = given.receipts.map((receipt) => verifyReceipt(receipt, verifier));
    return { holds: findings.every(({ holds }) => holds), text: findings.map(({ text }) => text).join('\n') };
  }
  const head = openCheckpoint(given.checkpoint, verifier);
  if (!head) return { holds: false, text: '⚠ INVALID: the checkpoint is not signed by this key.' };
  if (earlier && !provesConsistency(earlier, head, (given.consistency ?? []).map(fromHex))) {
    return { holds: false, text: '⚠ INVALID: nothing here proves that the checkpoint extends the earlier one.' };
  }
  const extent = earlier ? `, which extends the earlier one of ${earlier.size}` : '';
  return { holds: true, text: `✓ VALID: a checkpoint of ${head.size} entries${extent}.` };
}

function verifyReceipt(receipt: Receipt, verifier: Verifier): Finding {
  const { payload, inclusion } = receipt;
  const fault = faultInReceipt(receipt, verifier);
  if (fault) return { holds: false, text: `⚠ INVALID: ${payload.type} #${payload.id}: ${fault}.` };
  const logged = inclusion ? `is in the audit log at seq ${inclusion.seq}` : 'carries no inclusion proof';
  const when = new Date(payload.at).toISOString();
  return { holds: true, text: `✓ VALID: ${payload.type} #${payload.id} was signed at ${when}, and ${logged}.` };
}
