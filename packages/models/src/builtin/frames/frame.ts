import type { SlotIndex } from '@vayl/memory';
import type { Meaning } from '../assertion.ts';
import type { Clause } from '../grammar/clause.ts';

/** A way of saying things. It gives the meanings of a clause, or nothing when the clause is not of its kind. */
export type Frame = (clause: Clause, slots: SlotIndex) => Meaning[] | undefined;
