import { terms } from '../../terms.ts';
import { anyOf } from '../words.ts';

export const CHANGE =
  anyOf(`now, no longer, any ?more, instead, these days, switched, moved, migrated, changed, relocated,
  replaced, stopped, quit, dropped, cancell?ed, back to, actually, was wrong, correction`);
/** With a new value beside them, these tell of a change too. */
export const ADJUSTED = anyOf(`new, raised, lowered, increased, decreased, reduced, bumped, cut, extended, shortened,
  revised, updated?, corrected, upgraded, downgraded, renamed, reassigned, rescheduled, postponed, delayed, pushed, slipped,
  t(?:ook|aken|akes|aking) over, back on, as of, from today, make (?:that|it), \\w+ing (?:\\S+ ){1,3}from \\S+ to`);
/** Any wording of a change, the weakest included. */
export const TURNED = anyOf(`${CHANGE.source}, re(?:built|writ(?:e|ten)|wrote|did|done|made|booked|branded|routed|set),
  converted, ported, transferred, swapped, traded, exchanged, amended, promoted, appointed, elected, chose, opted, agreed,
  settled, handed, overtaken, becomes?, became, (?:up|down) to, passed to, ended up, rather than, after all, since,
  going forward, brought (?:\\S+ ){0,2}forward, sorry, oops, wrong, my mistake, turns out, ${ADJUSTED.source}`);
/** Says that something is finished, or that someone or something has gone. */
export const OVER =
  anyOf(`(?:is|are|['’]s) (?:over|off|out|gone|dead), done, finished, completed, ended, expired, lapsed?,
  resolved, fixed, lifted, removed, deleted, revoked, withdrawn, quit, left(?! an? | early| for the), resigned, retired, fired, died,
  passed away, dropped, ditched, dumped, scrapped, killed, sold, closed, cancell?ed, stopped, uninstalled, discontinued,
  decommissioned, divorced, cleared, waived, reversed, struck, excluded, g(?:ave|iven) up, got rid, fell through, broke up, (?:good)?bye, disabled,
  (?:shut|torn) down, (?:switched|turned|ran|called|laid|pulled|ripped|ruled|taken|took|came) (?:out|off)`);
/** Says that something is yet to be done. Any deed may then be the doing of it. */
export const OWED = anyOf('to-?do, needs?, ha(?:s|ve) to, must, owes?, waiting');
export const DEED = anyOf('\\w\\w+[^e\\W]ed, sent, paid, bought, made, wrote, written, gave, given, took, taken');
/** Says that something is only supposed, wished, denied, past, passing or on top of what holds. */
export const UNSETTLED = anyOf(`if, whether, might, maybe, may be, could, would, should, will, going to,
  plan(?:s|ning)? (?:to|is), consider(?:s|ed|ing)?, think(?:s|ing)?, wants?, wish, hop(?:e|es|ing), suggest(?:s|ed)?, propos(?:es?|ed), tr(?:y|ied|ying),
  not, never, \\w+n['’]t, used to, ago, back in, until, temporar(?:y|ily), just (?:for|this), still, also, too(?! \\w)`);
/** Says that a value is only asked for, offered or aimed at. */
export const MOOTED =
  anyOf(`ask(?:s|ed|ing)?, request(?:s|ed|ing)?, offer(?:s|ed|ing), demand\\w*, push\\w* for, aim\\w*,
  rumou?r\\w*, tempted, failed, apparently, probably, expect(?:s|ed)?, evaluat\\w+, explor\\w+, options?, idea, draft,
  pending, awaiting, wrongly, incorrectly, nearly, almost, to (?:change|switch|raise|lower|increase|reduce|replace|upgrade|migrate)`);
/** Makes the whole of a sentence a condition or a daydream. */
export const SUPPOSED = anyOf("if, unless, ^were, ^should, dreamt, dreamed, wanna, i['’]d love, meaning to");
/** Says that what holds stays as it is, whatever else is added or turned down. */
export const KEPT = anyOf(`also, too(?! \\w), as well, unchanged, no change, keeping, sticking with, declined, rejected,
  refused, denied, vetoed, said no`);
/** Places something in a time that is over. */
export const BYGONE =
  anyOf(`used to, ago, back (?:in|then|when), when (?:i|we|he|she|they), as a (?:kid|child|teen\\w*|student),
  last (?:year|time), originally, previous(?:ly)?, former(?:ly)?, (?:^|at |in |to )(?:my|our|his|her|the) old, ^before,
  ^in (?:19|20)\\d\\d`);
/** Tells of talk about a thing, or of a meeting with it, which leaves it as it was. */
export const TOLD =
  anyOf(`discussed, talked, mentioned, emailed, messaged, rang, called(?! off), wrote, sent, shared, showed,
  met, saw, read, heard, recommended, reviewed, commented, attended, visited, missed, thanked, drafted, had, paid, spent, charged`);
/** Says that something happened just the once. */
export const ONCE =
  anyOf(`one-off, once, accidentally, by (?:mistake|accident), so far, during, overnight, ran(?! out), this time, locally,
  there (?:was|were), for the (?:day|week|weekend)`);
/** People and firms whose affairs are often told beside one's own. */
export const OTHERS =
  anyOf(`wife, husband, partner, (?:girl|boy)?friends?, brother, sister, son, daughter, mother, father,
  m[ou]m, dad, parents?, cousin, colleagues?, co-?workers?, teammates?, neighbou?rs?, (?:room|flat)mates?, buddy,
  (?<!with a )competitors?, someone, the \\w+ team, (?:old|last|other) (?:company|job|team)`);
export const TITLES = terms('mr mrs ms miss dr');
