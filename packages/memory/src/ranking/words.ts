import { terms } from '../terms.ts';

/** Words that only frame a question. Search leaves them out. */
export const FRAMING: ReadonlySet<string> = new Set(
  terms(`know tell remember recall please currently now anymore ever yet really actually exactly might must shall
  don doesn didn isn something anything everything thing stuff someone anyone info information`),
);

/** Words that questions and facts share whatever they are about. Alone they show no relevance. */
export const GENERIC: ReadonlySet<string> = new Set(
  terms(`use get got make made take took go went give put keep run need want like prefer favourite favorite say said think
  show find mention happen current still today right name called kind type sort one other much many long often way best
  good new main usual may no not up out off over before after during between since until previous previously earlier
  recently last first next person people detail fact`),
);

/** Attributes that anything may have. Sharing one does not make "lunch time" the "standup time". */
export const MEASURES: ReadonlySet<string> = new Set(
  terms('time date day size number count amount limit cap rate status price cost dose version level address code id'),
);

/** Entities that stand for whomever the space is about. */
export const STAND_INS: ReadonlySet<string> = new Set(terms('user customer patient client caller account'));

/**
 * Everyday words that ask for the same attribute, and forms of a word that stemming keeps apart. They carry search
 * where there is no embedder, and where a name outweighs the rest of a short text.
 */
const RELATED = `live reside location home city town based address moved relocated, work employer employed company joined,
  job role title occupation profession position, manager boss supervisor, lead leader led head, owner own responsible,
  spouse partner wife husband married, child children kid son daughter, mother mom mum, father dad, pet dog cat,
  born birth birthday birthplace, die died death,
  study school university college education, teach taught teacher, speak spoke spoken language,
  write wrote written, build built, buy bought purchase,
  sell sold, pay paid payment, send sent, meet met, eat ate food diet, drive drove car vehicle, commute travel,
  price cost fee pricing, budget money spend, deadline due, plan tier subscription membership, limit cap maximum max quota,
  phone mobile cell telephone, email mail, contact reach talk, surname lastname, age old, color colour, hobby pastime,
  todo task chore reminder, status stage stand, salary earn income wage, need require, format formatter, headquarters headquartered hq based, employee headcount staff,
  licence license seat, database db datastore, postgres postgresql, kubernetes k8s, repository repo,
  production prod, development dev, configuration config, authentication auth login, environment env, editor ide,
  host cloud deploy deployment, depend dependency, doctor physician gp dr, medication medicine meds drug pill prescription,
  dose dosage, allergy allergic, diagnosis diagnosed condition, insurance insurer`;

const relatives = new Map<string, string[]>();
for (const group of RELATED.split(',').map(terms)) {
  for (const term of group) {
    relatives.set(
      term,
      [...new Set([...(relatives.get(term) ?? []), ...group])].filter((other) => other !== term),
    );
  }
}

export function relatedTerms(term: string): string[] {
  return relatives.get(term) ?? [];
}

export const anyOf = (words: string): RegExp => new RegExp(`\\b(?:${words.split(/,\s+/).join('|')})\\b`, 'i');

export const CALENDAR = anyOf(`january, february, march, april, may, june, july, august, september, october, november,
  december, (?:mon|tues|wednes|thurs|fri|satur|sun)days?, (?:19|20)\\d\\d`);
export const RELATIVE_TIME = anyOf(`yesterday, today, tonight, tomorrow, ago, recently, since,
  (?:last|next|this|past) (?:night|morning|week|weekend|month|year|spring|summer|autumn|fall|winter), weeks, months, years`);
export const FIRST_PERSON = anyOf('i, my, me, mine, we, our');

export const ASKS_WHEN = /^\W*(?:when|how long|(?:what|which) (?:time|day|date|month|year))\b/i;
export const ASKS_NAME = /^\W*(?:who|where)\b/i;
export const ASKS_WHERE = /^\W*where\b/i;
export const ASKS_STATUS = /\b(?:status|the state of|stage|stand)\b|^\W*how(?: is|['’]s)\b/i;
export const ASKS_NUMBER = /^\W*how (?!do|does|did|is|are|can|should|to\b)\w/i;
export const ASKS_WHETHER = /^\W*(?:am|is|are|was|were|do|does|did|has|have|can|should|will)\b/i;
/** What is asked for comes last in "Where does his boss live?", "When was she born?" and "What is Bo's dog's name?". */
export const ASKS_AT_END =
  /^\W*(?:(?:where|when|how|who|what) (?:does|do|did|will)\b|(?:where|when) .*(?:ed|born)\W?$|\w+(?:['’]s| is| are) (?!.* of ).*['’]s )/i;
export const ASKS_PAST = anyOf(`before, previous(?:ly)?, used to, use to, former(?:ly)?, earlier, original(?:ly)?, old,
  prior, past, was, were, did`);
export const ASKS_TASKS = anyOf('(?:need|have|got|left|supposed) to do, to-dos?, on my plate');
export const ASKS_EVERYTHING = anyOf('about (?:me|us|(?:the|this) user), everything, who am i');
