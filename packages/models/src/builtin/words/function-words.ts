import { words } from '../text/lexicon.ts';

export const COPULAS = words('am is are was were be been being');
export const MODALS = words('will would can could may might must shall should');
export const AUXILIARIES = words(`am is are was were has have had do does did ${[...MODALS].join(' ')}`);
export const ARTICLES = words('a an the');
export const INDEFINITE = words('a an some another');
export const OWN = words('my our');
export const THEIR = words('his her its their');
export const DEMONSTRATIVES = words('this that these those');
export const SUBJECT_PRONOUNS = words('i we you he she they it');
export const THIRD_PERSON = words('he she they it him her them that this those these');
export const RELATIVES = words('that which who whom whose where');
export const SUBORDINATORS = words(
  'if when whenever unless until while whether before after once because how what why',
);
export const QUESTION_WORDS = words('what which who whom whose where when why how');
export const NEGATIONS = words('not never');
export const PREPOSITIONS = words(`about across after against as at before behind between by during for from in inside
  into near of off on onto over per since through till to toward towards under until via with within without`);

/** Nouns by which an agent refers to the person or team whose memory this is. */
export const SELF = words('i we me us user patient pt customer cust client caller team everyone everybody');

/** Capitalised, these begin a sentence and not a name. */
export const OPENERS = words(`i we you he she they it the a an my our his her their its this that these those there
  but and so also now then please what who how why when where if no yes do`);
export const EMPHATIC = words('not never no always now only still and');
export const TAKES_IS = words('it he she that there here what who where how everything nothing everyone');
export const ABBREVIATIONS = words(`mr mrs ms dr prof sr jr st mt ft inc ltd co corp bros vs etc approx dept ave rd
  blvd apt ste vol gen rev sen gov lt sgt capt jan feb aug sept oct nov dec`);

/** Verbs that the tagger's dictionary lacks, or takes for something else. */
export const NEW_VERBS = words(
  'like log ping email text refactor deprecate onboard offboard sunset downgrade uninstall unsubscribe titrate rebook',
);

export const CLITICS: ReadonlyMap<string, string> = new Map(
  Object.entries({ "n't": 'not', "'m": 'am', "'re": 'are', "'ve": 'have', "'ll": 'will', "'d": 'would' }),
);

export const SHORTHAND: ReadonlyMap<string, string[]> = new Map(
  `can't=can not, cant=can not, cannot=can not, won't=will not, wont=will not, ain't=is not, dont=do not,
  doesnt=does not, didnt=did not, isnt=is not, arent=are not, wasnt=was not, havent=have not, hasnt=has not,
  shouldnt=should not, im=i am, ive=i have, weve=we have, theyre=they are, theyve=they have, hes=he is, shes=she is,
  thats=that is, whats=what is, lets=let us, let's=let us, gonna=going to, gotta=got to, wanna=want to, w/=with,
  w/o=without, &=and, @=at, ->=to, →=to, =>=to, u=you, pls=please, plz=please, bc=because, cuz=because, b/c=because,
  tho=though, til=until, till=until, rn=currently, atm=currently, nvm=never mind, prob=probably, tmrw=tomorrow,
  fav=favorite, fave=favorite, favourite=favorite, d/c=discontinued, d/c'd=discontinued, dc'd=discontinued,
  d/ced=discontinued, appt=appointment, mtg=meeting`
    .split(',')
    .map((pair) => pair.trim().split('='))
    .map((sides) => [sides.slice(0, -1).join('='), sides.at(-1)?.split(' ') ?? []]),
);

/** Words whose part of speech the grammar fixes, whatever the tagger thinks. */
export const CLOSED_TAGS: ReadonlyMap<string, string> = new Map([
  ...[...PREPOSITIONS].map((word) => [word, 'ADP'] as const),
  ...[...ARTICLES, ...OWN, 'your', 'his', 'its', 'their'].map((word) => [word, 'DET'] as const),
  ...[...SUBJECT_PRONOUNS].map((word) => [word, 'PRON'] as const),
  ["'s", 'POSS'],
  ['+', 'CCONJ'],
  ['%', 'NOUN'],
]);
