import { NOTE_SUBJECT } from '@vayl/memory';
import { tolerate } from '../arguments/tolerate.ts';
import { invalid } from '../refusal.ts';
import { type DateOrder, toIsoDate } from './dates.ts';
import { checkEntry, type Entry } from './entry.ts';
import { asText, type Fields, splitFields } from './fields.ts';

export interface RecordOptions {
  dateOrder?: DateOrder | undefined;
  /** Keep each text as one note instead of reading it for facts. */
  verbatim?: boolean | undefined;
}

const RETIRED = ['SUPERSEDED', 'HISTORICAL'];
const WAITING = 'FLAGGED_CONFLICT';

/** The entry that a record stands for. Null for a change that was only proposed, which an import must not apply. */
export function toEntry(record: object, options: RecordOptions): { entry: Entry | null; kept: string[] } {
  const { fields, others } = splitFields(record);
  const status = asText(fields.status ?? 'ACTIVE').toUpperCase();
  if (status === WAITING) return { entry: null, kept: [] };
  const past = RETIRED.includes(status);
  if (!past && status !== 'ACTIVE') others.status = fields.status;

  const metadata = tolerate(fields.metadata ?? {}, { type: 'object' });
  if (typeof metadata !== 'object' || Array.isArray(metadata)) throw invalid("'metadata' is not a JSON object.");
  const date = (value: unknown) => (value === undefined ? undefined : toIsoDate(asText(value), options.dateOrder));
  const [observed, from, to] = [date(fields.observed_at), date(fields.valid_from), date(fields.valid_to)];
  const { user_id, agent_id, run_id, text, source } = fields;
  const entry = checkEntry({
    user_id,
    agent_id,
    run_id,
    text,
    source,
    past,
    facts: factsOf(fields, past || options.verbatim),
    metadata: { ...others, ...metadata },
    observed_at: past ? (to ?? observed) : observed,
    valid_from: past ? (from ?? observed) : from,
    expires_at: past ? undefined : (to ?? date(fields.expires_at)),
  });
  return { entry, kept: Object.keys(others) };
}

function factsOf(fields: Fields, verbatim: boolean | undefined): unknown {
  const { subject, value, text, op, replaces, entity, scope, kind, statement } = fields;
  if (fields.facts !== undefined) return fields.facts;
  if (subject !== undefined || value !== undefined) {
    const confidence = typeof fields.confidence === 'string' ? fields.confidence.replace(',', '.') : fields.confidence;
    return [{ subject, value, op, replaces, entity, scope, kind, statement, confidence }];
  }
  const asNote = verbatim || entity !== undefined || asText(fields.verbatim).toLowerCase() === 'true';
  return asNote && text !== undefined ? [{ subject: NOTE_SUBJECT, value: text, kind: 'note', entity }] : [];
}
