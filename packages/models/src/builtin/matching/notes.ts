import { type Fact, NOTE_SUBJECT, type Proposal } from '@vayl/memory';
import { type Assertion, TODO } from '../assertion.ts';
import { best, factKeys, keysOf, shared } from './keys.ts';

/** Keeps words as they were said. If they tell of a change, the facts that share most of them may be outdated. */
export function asNote(assertion: Assertion, facts: Fact[]): Proposal {
  const said = keysOf(assertion.said);
  const changing = assertion.act === 'end' || ('change' in assertion && assertion.change);
  const alike = best(changing ? facts : [], (fact) => {
    const about = factKeys(fact);
    const common = shared(said, about);
    return fact.subject !== TODO && common >= 2 && common * 2 >= Math.min(said.size, about.size) ? common : 0;
  });
  return {
    subject: NOTE_SUBJECT,
    kind: 'note',
    value: assertion.said,
    ...(alike.length > 0 && { mayReplace: alike.map(({ id }) => id) }),
  };
}
