import type { Openings } from '@vayl/ledger';
import { eq, isNotNull, lt, type SQL } from 'drizzle-orm';
import { inSeries, openingsBinding, openingsOf, receiptsAfter, type Series } from '../audit/receipts.ts';
import { receipts } from '../schema/receipts.ts';
import type { OpenSpace } from '../spaces.ts';
import { inPages } from './pages.ts';
import { textIn } from './quotes.ts';
import type { ErasedSubject, UserData } from './user-data.ts';

/** A fact as a decision or an attestation records it. */
export interface Belief {
  id: number;
  subject: string;
  value: string;
  scope: string;
  status: string;
  confidence: number;
  source: string | null;
  valid_from: string;
}

/** Each belief has a commitment of its own, so that one can be erased and the others still proved. */
export const beliefPart = (id: number): string => `fact:${id}`;
export const isBeliefPart = (name: string): boolean => name.startsWith('fact:');

/** The free text around an erased belief goes with it, since it may give the belief away in other words. */
function without(openings: Openings, { ids, isSubject, quotes }: ErasedSubject): Openings {
  const isErased = ({ id, subject }: Belief): boolean => ids.has(id) || isSubject(subject);
  const parts = Object.entries(openings);
  const linked = parts.some(([name, { value }]) => isBeliefPart(name) && isErased(value as Belief));
  return Object.fromEntries(
    parts.filter(([name, { value }]) =>
      isBeliefPart(name) ? !isErased(value as Belief) : !linked && !quotes(textIn(value)),
    ),
  );
}

/** Erasure drops a receipt's text and salts. The signed payload stays, and stays valid. */
function receiptData(name: string, series: Series): UserData {
  const withText = ({ tx, ref }: OpenSpace, condition?: SQL) =>
    inSeries(tx, series, eq(receipts.space, ref.id), isNotNull(receipts.openings), condition);
  const blank = async (space: OpenSpace, condition?: SQL): Promise<number> =>
    (await space.tx.db.update(receipts).set({ openings: null }).where(withText(space, condition))).rowCount ?? 0;

  return {
    name,
    eraseSpace: (space) => blank(space),
    async eraseSubject(space, erased) {
      const { cipher } = await space.ensure();
      const earlier = withText(space, lt(receipts.at, erased.until + 1));
      let changed = 0;
      for await (const page of inPages((after, limit) => receiptsAfter(space.tx, earlier, after, limit))) {
        for (const row of page) {
          const before = openingsOf(cipher, row);
          const after = without(before, erased);
          if (Object.keys(after).length === Object.keys(before).length) continue;
          const openings = cipher.seal(after, openingsBinding(row));
          await space.tx.db
            .update(receipts)
            .set({ openings })
            .where(withText(space, eq(receipts.id, row.id)));
          changed++;
        }
      }
      return changed;
    },
    // Evidence outlasts a retention period: it is purged only when asked for by name.
    eraseOlder: async (space, { before, reach }) => (reach === 'stored' ? blank(space, lt(receipts.at, before)) : 0),
    async export(space, { after, limit }) {
      const [state, rows] = await Promise.all([
        space.state,
        receiptsAfter(space.tx, withText(space), Number(after), limit),
      ]);
      return rows.map((row) => {
        const { id, payload, signature } = row;
        return { id, payload, signature, disclosed: openingsOf(state?.cipher, row) };
      });
    },
  };
}

export const decisionData = receiptData('decisions', 'decisions');
export const attestationData = receiptData('attestations', 'receipts');
