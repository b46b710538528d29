import { listEscalations } from '@vayl/db';
import { iso } from '@vayl/memory';
import { REASONS } from '../../replies/changes.ts';
import { viewOf } from '../../replies/fact-view.ts';
import { equation } from '../../replies/lines.ts';
import { quoted } from '../views.ts';
import { type Finder, placed } from './record.ts';

export const findEscalations: Finder = async (search) => {
  const { now } = search.tx.tenant;
  return (await listEscalations(search.tx, search, search.terms)).map(({ ref, fact, replaces, acknowledged }) => {
    const view = viewOf(fact, now);
    const [current] = replaces;
    const instead = current && !fact.removal ? `, instead of ${quoted(current.value, 60)}` : '';
    return {
      id: fact.id,
      ...placed(ref, fact.learnedAt),
      summary: `${equation(view, 120)}${instead} (${acknowledged ? `with ${acknowledged.principal}` : 'unacknowledged'})`,
      details: {
        reason: fact.flag && REASONS[fact.flag],
        acknowledged_by: acknowledged?.principal ?? null,
        acknowledged_at: iso(acknowledged?.at ?? null),
        fact: view,
        replaces: replaces.map(({ id, subject, value }) => ({ id, subject, value })),
      },
    };
  });
};
