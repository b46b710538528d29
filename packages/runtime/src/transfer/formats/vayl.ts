import { asText } from '../fields.ts';
import { BadFile } from '../text-file.ts';

type Json = Record<string, unknown>;

const COPIED = ['subject', 'value', 'scope', 'entity', 'statement', 'confidence', 'source', 'metadata'];
const SPACE = ['user_id', 'agent_id', 'run_id'];
const TIMES = ['observed_at', 'valid_from', 'valid_to', 'expires_at'];

/** Reads the facts of `export_memory`: ours, and Vayl 0.7's, which have no times and do not say what is a list. */
export function createVaylReader(): (fact: Json, document: Json, line: number) => object[] {
  const filled = new Set<string>();

  return (fact, document, line) => {
    const places = [fact, Object(document.space), document];
    const [user_id, agent_id, run_id] = SPACE.map((name) => places.find((place) => name in place)?.[name]);
    if (!user_id) throw new BadFile(line, 'the export must name its user before its facts.');
    // The fact that was removed is in the export too, with its end.
    if (fact.status === 'HISTORICAL' && /^\(retracted: .*\)$/s.test(asText(fact.value))) return [];

    let { list } = fact;
    if (list === undefined && fact.status === 'ACTIVE') {
      const slot = JSON.stringify([user_id, agent_id, run_id, fact.subject, fact.scope]);
      list = filled.has(slot);
      filled.add(slot);
    }
    const record = {
      ...Object.fromEntries([...COPIED, ...TIMES].map((name) => [name, fact[name]])),
      ...{ user_id, agent_id, run_id },
      kind: fact.kind ?? ((fact.metadata as Json | null)?.kind === 'event' ? 'event' : 'state'),
      op: list ? 'add' : 'set',
      // A retired fact that still has its flag was rejected, or lapsed.
      status: fact.flag ? 'FLAGGED_CONFLICT' : fact.status,
    };
    const earlier = Array.isArray(fact.earlier) ? fact.earlier.map((wording): Json => Object(wording)) : [];
    const wordings = earlier.map(({ value, statement, until }, index) => ({
      ...{ ...record, value, statement, status: 'SUPERSEDED' },
      valid_from: earlier[index - 1]?.until ?? fact.valid_from,
      valid_to: until,
    }));
    return [...wordings, { ...record, valid_from: earlier.at(-1)?.until ?? fact.valid_from }];
  };
}
