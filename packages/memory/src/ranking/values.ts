import { type Fact, searchText } from '../fact.ts';
import { KIND_OF } from '../known-things.ts';
import { terms } from '../terms.ts';
import { CALENDAR } from './words.ts';

const SHORT_DATE = /\b(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b/;

/** The sorts of value that show in spelling alone. The first that fits a value is its sort. */
const SORTS = {
  time: /\d:\d\d|\d ?[ap]m\b|\bnoon\b/i,
  day: new RegExp(
    String.raw`${CALENDAR.source}|${SHORT_DATE.source}|\d(?:st|nd|rd|th)\b|\b\d\d?[/-]\d\d?\b|\btomorrow\b`,
    'i',
  ),
  number: /\d/,
  name: /\p{Lu}\p{L}/u,
};
export type Sort = keyof typeof SORTS;

export function sortOf(value: string): Sort | undefined {
  return (Object.keys(SORTS) as Sort[]).find((sort) => SORTS[sort].test(value));
}

/** Whether a text holds a time, day, number or name that a fact lacks, and that could stand in for its value. */
export function offersRival(text: string, fact: Fact): boolean {
  const held = new Set(terms(searchText(fact)));
  const fresh = text.split(/\s+/).filter((word) => terms(word).some((term) => !held.has(term)));
  // The capital that opens a note, or an "Oops,", marks no name.
  const sort = sortOf(fact.kind === 'note' ? fact.value.slice(1) : fact.value);
  if (sort === 'name')
    return fresh.some((word) => sortOf(word) === 'name' && !text.startsWith(word.replace(/,?$/, ',')));
  return sort !== undefined && (SORTS[sort].test(fresh.join(' ')) || fresh.some((word) => sortOf(word) === 'number'));
}

/** A value with the class that it belongs to. */
type Member = [name: string, of: string];

/** Whether a text holds a value that is plainly of a piece with another, and is not the same. */
export function offersLike(text: string, value: string, topic: string[]): boolean {
  const held = membersIn(value);
  const differs = ([name, of]: Member): boolean =>
    held.every(([old]) => old !== name) && held.some(([, other]) => other === of);
  return membersIn(text).some(differs) || offersFigure(text, value, topic);
}

/** Values that show their class by their form. */
const FORMS = Object.entries({
  time: /\b\d\d?(?::\d\d ?(?:[ap]m)?| ?[ap]m)\b|\bnoon\b/gi,
  day: new RegExp(String.raw`(?:\d\d? )?(?:${SORTS.day.source})(?: \d\d?\b)?`, 'gi'),
  period: /\b(?:(?:hour|dai|night|week|month|quarter|year)ly|every (?:\w+ )?(?:hour|day|night|week|month|year)s?)\b/gi,
  email: /(?<![\w.+-])[\w.+-]+@[\w.-]*\w/g,
  channel: /#\p{L}[\w-]*/gu,
  path: /(?<![\w./@-])(?=[\w./-]*[a-z]{2}[./][a-z])[\w./-]*\w(?![\w.+-]*@)/g,
  version: /\bv\d+(?:\.\d+)*|\b\d+\.\d+\.\d+/g,
  phone: /\b\d{3,5}[ -]\d{3,6}\b/g,
  street: /\b\d+\w? (?:\w+ ){1,2}(?:street|st|road|rd|lane|avenue|ave|close|drive|way|place|court|square)\b/gi,
  code: /\b(?:[A-Z]+-?\d{2,}|\d+[A-F]|[A-Z]+(?:_[A-Z]+)+)\b/g,
});

function membersIn(text: string): Member[] {
  const words = text.toLowerCase().match(/[\p{L}\d]+(?:[.-][\p{L}\d]+)*[#+]*/gu) ?? [];
  const known = words
    .flatMap((word, at) => [word, `${word} ${words[at + 1]}`])
    .flatMap((name): Member[] => {
      const kind = KIND_OF.get(name);
      // Short statuses such as "on" and "up" are mostly other words.
      return kind && (name.length > 4 || kind !== 'status') ? [[name, kind]] : [];
    });
  const formed = FORMS.flatMap(([form, pattern]) => (text.match(pattern) ?? []).map((name): Member => [name, form]));
  return [...known, ...formed];
}

/** A quantity, with what it counts: a currency, "%", the word after it, or nothing. */
interface Figure {
  amount: number;
  unit: string;
}

const NUMBER_WORDS = 'two three four five six seven eight nine ten eleven twelve'.split(' ');
const FIGURE = new RegExp(
  String.raw`(?<![\p{L}\d.:/-])([$€£])?(\d[\d,]*(?:\.\d+)?|(?:${NUMBER_WORDS.join('|')})\b)(?!\d|:\d| ?[ap]m\b|st|nd|rd|th)([km]\b)?(?:[ -]?(%|\p{L}+))?`,
  'giu',
);
const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6 };
const SYMBOL = /[$€£%]/;
/** An abbreviation or a plural. Any other word after a figure only carries the sentence on. */
const UNIT = /^(?:\p{L}{1,3}|\p{L}+s|people)$/u;
const DURATION = /^(?:m?s|sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|months?|years?)$/i;
/** A value seldom changes by more than this factor at once. */
const LARGEST_STEP = 5;

function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map(([, currency, digits = '', multiple = '', word = '']) => {
    const count = NUMBER_WORDS.indexOf(digits.toLowerCase()) + 2;
    const amount = (count > 1 ? count : Number(digits.replaceAll(',', ''))) * (MULTIPLES[multiple.toLowerCase()] ?? 1);
    return { amount, unit: currency ?? unitOf(word) };
  });
}

function unitOf(word: string): string {
  if (word === '%') return word;
  return DURATION.test(word) ? 'duration' : UNIT.test(word) ? (terms(word)[0] ?? '') : '';
}

function offersFigure(text: string, value: string, topic: string[]): boolean {
  // The figures of a date are no quantities.
  const held = sortOf(value) === 'day' && /\p{L}/u.test(value) ? [] : figuresIn(value);
  const isLike = (a: Figure, b: Figure): boolean => {
    const near = Math.max(a.amount, b.amount) <= LARGEST_STEP * Math.min(a.amount, b.amount);
    if (SYMBOL.test(a.unit + b.unit)) return near && a.unit === b.unit;
    if (b.unit === '') return near && (a.unit === '' || topic.includes(a.unit));
    return a.unit === '' ? near : a.unit === b.unit;
  };
  return figuresIn(text).some(
    (figure) => held.every(({ amount }) => amount !== figure.amount) && held.some((old) => isLike(figure, old)),
  );
}
