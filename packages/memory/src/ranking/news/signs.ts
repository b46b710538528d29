import { terms } from '../../terms.ts';
import { offersLike } from '../values.ts';
import { ASKS_STATUS, ASKS_WHERE, ASKS_WHETHER } from '../words.ts';
import { type Comparison, isTelling, mentions, saidBy } from './comparison.ts';
import { DEED, ONCE, OVER, OWED, TOLD } from './wording.ts';

type Sign = (comparison: Comparison) => boolean;

const ROLE = /\b(?:as|be|is|becomes?|became|made|make|new|over)((?: \S+){1,3})/gi;
const PLACE = /\b(?:in|into|on|at|to|under|behind) (?:an? |the |my |our )?(\p{L}+)/giu;
const OBLIQUE = /\b(?:in|at|about|against|towards?|under|from|with|of|to|on) (?:the|my|our|her|his|their) (\S+)/gi;
const INCIDENT = /^(?:I|We|\p{Lu}\p{Ll}+) (?:\w+[^e\W]ed|got|had|left|took|saw) (?:an?|some) /u;
const INNER_NAME = /.\b\p{Lu}\p{Ll}/u;

const captured = (texts: string[], pattern: RegExp): string[] =>
  texts.flatMap((text) => [...text.matchAll(pattern)].map(([, part = '']) => part));
const isFresh = ({ old }: Comparison, text: string): boolean =>
  terms(text).some((term) => isTelling(term) && !old.fit.held.has(term));
const asksWhere: Sign = ({ old }) => ASKS_WHERE.test(old.query.text);

/** "Ana resigned", but not "closed some Jira tickets". */
const endsOld: Sign = (c) =>
  c.clauses.some((clause) => {
    const words = clause.split(' ');
    const at = words.findLastIndex((word) => mentions(word, c.old.gist));
    const [next = ''] = /^\p{Ll}+(?=\W*$)/u.exec(words[at + 1] ?? '') ?? [];
    const whole = !isFresh(c, next) || DEED.test(next) || OVER.test(next) || /(?:ing|ly|ward)$/.test(next);
    return at >= 0 && whole && OVER.test(clause);
  });

/** "Vega is full, so we sit in Lyra": the old value in one clause, and a new one in another. */
const displaces: Sign = ({ old: { gist, sort, value, topic }, namesOld, clauses }) => {
  const offers = (clause: string): boolean =>
    offersLike(clause, value, topic) || (sort === 'name' && INNER_NAME.test(clause));
  return namesOld && sort !== undefined && clauses.some((clause) => !mentions(clause, gist) && offers(clause));
};

/** "Ana steps in as chair", but not "Ana met the chair". */
const casts: Sign = ({ offer, clauses, old }) =>
  offer === 'name' && captured(clauses, ROLE).some((role) => mentions(role, old.topic));

const places: Sign = (c) => asksWhere(c) && captured(c.clauses, PLACE).some((noun) => isFresh(c, noun));

const doesWhatWasOwed: Sign = ({ old: { fact }, said }) =>
  OWED.test(saidBy(fact)) &&
  DEED.test(said) &&
  terms(fact.value).filter((term) => isTelling(term) && mentions(said, [term])).length > 1;

/** How a thing is doing has no sort of value, so any word on it may be the latest. */
const describes: Sign = (c) => !c.old.sort && c.overlap >= 1 / 2 && !asksWhere(c) && !/\d/.test(c.said);

/** Two sentences that open alike for most of their length give two values for one thing. */
const restates: Sign = ({ old, said }) => {
  const [first = [], second = []] = [said, saidBy(old.fact)].map((text) => text.toLowerCase().split(' '));
  const shared = first.findIndex((word, at) => word !== second[at]);
  return shared >= 5 && shared * 2 >= Math.min(first.length, second.length);
};

const offersNothing: Sign = (c) =>
  (c.old.sort !== undefined || asksWhere(c)) &&
  !c.offer &&
  !places(c) &&
  !c.clauses.some((clause) => OVER.test(clause));

const onlyTells: Sign = ({ clauses, turned }) =>
  (clauses.length === 1 || (clauses.length > 1 && !turned)) && clauses.every((clause) => TOLD.test(clause));

const lacksNameAsked: Sign = ({ old, message }) => {
  const names = old.query.names.flatMap((name) => (name.marked ? name.terms.filter(isTelling) : []));
  return names.length > 0 && !mentions(message, names);
};

const fillsOtherSlot: Sign = (c) =>
  c.later.fact.kind === 'state' &&
  isFresh(c, c.later.fact.subject) &&
  c.old.fit.met.some((asked) => !c.later.fit.met.includes(asked));

/** The points began as a logistic regression's on the tuning stories, doubled and rounded. */
const SIGNS: [points: number, Sign][] = [
  // It is about the same thing.
  [4, ({ namesOld }) => namesOld],
  [3, ({ overlap }) => overlap > 0],
  [2, ({ later }) => later.standing !== 'unrelated'],
  [2, ({ old, later }) => later.similarity !== null && later.similarity * 2 >= (old.similarity ?? 0)],
  [-2, lacksNameAsked],
  [-2, (c) => isFresh(c, c.later.fact.entity ?? '')],
  [-2, fillsOtherSlot],
  // It ends the old answer, or gives another.
  [5, endsOld],
  [5, doesWhatWasOwed],
  [3, ({ offer }) => offer === 'like'],
  [3, restates],
  [2, displaces],
  [2, describes],
  [2, ({ namesOld, said }) => namesOld && /\b(?:not|no|without)\b|n['’]t\b/i.test(said)],
  [1, ({ offer }) => offer === 'name'],
  [1, casts],
  [1, places],
  [1, ({ turned }) => turned],
  [1, ({ turned, offer }) => turned && offer !== undefined],
  [-2, offersNothing],
  // It only mentions the thing.
  [-4, onlyTells],
  [-3, ({ said }) => ONCE.test(said)],
  [-3, ({ said }) => INCIDENT.test(said)],
  [-3, ({ said, old }) => captured([said], OBLIQUE).some((noun) => mentions(noun, old.topic))],
  // The old answer is of a kind that gives way. The reader has had less chance to retire a note.
  [2, ({ old }) => ASKS_WHETHER.test(old.query.text) || ASKS_STATUS.test(old.query.text)],
  [2, ({ old }) => old.fact.kind === 'note'],
  [-1, ({ old, namesOld }) => old.fact.kind === 'state' && old.fact.list && !namesOld],
];

/** From this many points, a later fact has more likely outdated an answer than not. */
export const LIKELY = 8;

export function pointsFor(comparison: Comparison): number {
  return SIGNS.reduce((sum, [points, shows]) => (shows(comparison) ? sum + points : sum), 0);
}
