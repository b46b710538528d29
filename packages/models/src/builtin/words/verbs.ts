import { keyed, lexicon, words } from '../text/lexicon.ts';

/** Verbs that say how the next verb holds: "used to live", "decided to use", "stopped taking". */
export const CATENATIVES = keyed({
  formerly: 'used to',
  begun: `start to, start, begin to, begin, come to, grow to, learn to, decide to, agree to, choose to, opt to, vote to, end up,
    resume, switch to, go back to, be back to, take up`,
  plain: 'tend to, continue to, continue, keep, happen to, find myself',
  hedge: 'seem to, appear to',
  done: 'finish, complete, manage to, be able to, be done, be done with, get around to, wrap up',
  ceased: 'stop, quit, give up, cease, cease to',
  needed:
    'need to, have to, got to, ought to, be supposed to, remind me to, do not forget to, remember to, make sure to',
  planned: 'going to, plan to, plan on, intend to, be about to, be set to, be scheduled to, be due to, expect to',
  possible: `think about, think of, consider, talk about, discuss, debate,
    look into, be tempted to, propose, suggest, toy with`,
  /** Wished, tried or refused: worth a note, but it changes nothing. */
  attempted: `try to, try, fail to, forget to, want to, hope to, would like to, would love to, threaten to, ask about, ask to,
    offer to, refuse to, decline to, decide not to, decide against`,
});

/** Their participle is spelled as their present. */
export const PLAIN_PARTICIPLES = words('put set cut come become run quit let shut reset');

export const CHANGES = keyed({
  /** "switched [the queue] [from X] to Y" */
  move: `switch, switch over, switch back, move, move over, move back, migrate, change, change back, update, upgrade,
    downgrade, revert, roll back, go back, come back, return, transition, convert, port, shift, relocate, transfer,
    bump, bump up, raise, increase, decrease, reduce, lower, cut, drop, extend, shorten, grow, shrink, rise, fall, jump,
    go up, go down, go, push, push back, push out, pull in, bring forward, move up, postpone, delay, slip, reschedule,
    rebook, rename, rebrand, set, reset, adjust, correct, revise, rotate, scale, scale up, scale down, double, halve,
    titrate, taper, up, promote, demote, reassign, hand, hand over, hand off, escalate, advance, progress, flip, swap,
    cut over, pin, expand, wean, be back, be up, be down, step up, step down, bring, bring down, put, refinance,
    consolidate, rewrite, reconfigure, edit, amend, move on, move out, relax, tighten, loosen, trim, boost, lengthen, widen,
    narrow, hike, slash, knock, ramp, dial, resize, downsize, reroute, redirect, repoint, uptitrate, downtitrate,
    pivot, give way, make the switch, make the move, make the jump`,
  /** "replaced X with Y" */
  replace: 'replace, swap, swap out, trade, trade in, exchange, ditch, drop, dump, abandon, leave, sell, supersede',
  /** "went with Y" */
  adopt:
    'adopt, go with, settle on, decide on, consolidate on, standardize on, standardise on, choose, pick, opt for, be back on',
  /** Phrases that begin like a change and are not one. */
  none: 'bump into, cut into, drop into, jump into, fall into',
});

/** After an ending, these give what came in its place: "sold the Fiat and bought a Kia". */
export const ACQUIRES = keyed({
  acquire: `get, buy, pick up, put in, bring in, set up, install, start, begin, take up, join, sign up with, sign up for,
    go for, hire, roll out`,
});

export const ENDINGS = keyed({
  end: `stop, quit, drop, ditch, dump, remove, delete, cancel, discontinue, abandon, retire, deprecate, decommission,
    sunset, uninstall, scrap, kill, get rid of, give up, give up on, move off, move off of, move away from, move on from,
    migrate off, migrate away from, switch away from, switch off, shut down, rip out, phase out, axe, nix, bin, junk, yank, eliminate, mothball, unplug, kill off, strip out, throw out, tear out, do away with,
    part ways with, cut ties with, walk away from, say goodbye to, divorce, rehome, tear down, pull the plug on, call off, come off, be off,
    be done with, cut out, unsubscribe from, leave, resign from, sell, lose, outgrow, break up with, move out of,
    revoke, lift, withdraw, forget, forget about, disregard, ignore, scratch, step down as, step down from, take off, take down,
    turn off, disable, rule out, wean off, be weaned off, be taken off, be tapered off, deactivate, be out of, pull out of, drop out of, end, terminate, close, recover from, be over,
    give away, return, pay off, opt out of, hold, grow away from, stop support for, drop support for, end support for`,
});

/** Endings that may last only a moment. */
export const SWITCHING = keyed({ off: 'stop, close, kill, shut down, turn off, switch off, disable, unplug' });

/** Said of a thing, these end what was known about it: "the offsite is cancelled". */
export const ENDED = words(`gone cancelled canceled obsolete deprecated discontinued removed dropped retired
  decommissioned scrapped stopped lifted revoked withdrawn deleted sold ended expired cleared healed terminated waived disbanded
  shelved abandoned killed sunset void axed nixed binned ditched dumped uninstalled eliminated lapsed history ceased`);

/** Said of a person, these end the parts that they played. */
export const DEPARTURES = keyed({
  left: 'leave, quit, resign, retire, step down, be fired, be laid off, be let go, pass away, die, break up, split up, move out, be divorced, be made redundant, be sacked',
});

export const COMPLETIONS = keyed({
  done: 'finish, complete, wrap up, take care of, be done with, be finished with, cross off, check off, tick off, do',
});
/** Nouns for a change, with the verb that says the same. */
export const CHANGE_NOUNS = keyed({
  switch: 'switch, switchover, migration, cutover, transition, changeover, upgrade, downgrade',
  move: 'move, relocation',
});
export const COMPLETED = words('done finished complete completed sorted handled');
export const TASK_LISTS = words('todo todos to-do to-dos task tasks');

export const FEELINGS = keyed({
  likes: `like, love, enjoy, adore, admire, appreciate, be into, get into, be more into, be keen on, be so keen on,
    be as keen on, be fond of, be a fan of, be a big fan of, be a huge fan of, be much of a fan of, be crazy about,
    be obsessed with, be all about, be drawn to, be more drawn to, be fascinated by, be fascinated with, be passionate about,
    be interested in, be more interested in, be hooked on, be excited about, fall in love with, be in love with, care for,
    warm to, gravitate to, gravitate toward, gravitate towards, lean toward, lean towards, connect with, drawn to,
    be impressed with, be impressed by, be captivated by, be intrigued by, be big on, be a sucker for, dig, be a lover of,
    be as big a fan, be much of a fan, be a fan, lean into, lean more toward, lean more towards`,
  unbearable: 'stand, bear, tolerate, stomach',
  prefers: 'prefer, favor, favour, would rather, would prefer',
  dislikes:
    'dislike, hate, detest, loathe, despise, be sick of, be tired of, get tired of, be fed up with, be bored of',
  tired: 'go off, grow out of, be over, lose interest in, tire of, cool on, sour on, grow tired of',
});
export const PRAISE = words(`amazing awesome great fantastic incredible wonderful brilliant excellent fascinating superb
  captivating beautiful delicious lovely best inspiring engaging compelling enjoyable talented good fun favorite`);
export const BLAME = words(`awful terrible horrible boring dull annoying overrated tedious repetitive predictable
  disgusting worst bad unbearable unsettling bland dated annoying confusing gross`);

export const USES = keyed({
  use: 'use, be on, run on, rely on, be built on, be built with, be written in, be powered by, code in, write in, stick with, run, be done with, be done in, be made with, be implemented in',
});

/** How many values a relation holds at once. With `unsure` both are kept, and the newer may replace the older. */
export type Holds = 'one' | 'many' | 'unsure';

export interface Relation {
  attribute: string;
  holds: Holds;
  /** The wording itself says that this is new. */
  change?: boolean;
  /** The wording has this sense only before a name. */
  proper?: boolean;
}

/** Relations that are worded in several ways, and so need one name. */
export const RELATIONS = lexicon<Relation>([
  [
    { attribute: 'location', holds: 'one' },
    'live in, reside in, be based in, be based out of, be located in, settle in',
  ],
  [{ attribute: 'address', holds: 'one' }, 'live at, live on, reside at, be located at'],
  [{ attribute: 'hometown', holds: 'one', proper: true }, 'be from, come from, grow up in'],
  [{ attribute: 'employer', holds: 'one' }, 'work at, work for, be employed by, be employed at'],
  [
    { attribute: 'employer', holds: 'one', change: true, proper: true },
    'start at, get a job at, get a new job at, take a job at, start a job at, start a new job at, be hired by, be hired at',
  ],
  [{ attribute: 'employer', holds: 'unsure', change: false, proper: true }, 'join'],
  [{ attribute: 'role', holds: 'one' }, 'work as'],
  [{ attribute: 'manager', holds: 'one' }, 'report to, report into'],
  [{ attribute: 'spouse', holds: 'one' }, 'be married to, marry'],
  [{ attribute: 'partner', holds: 'one', proper: true }, 'date, be engaged to'],
  [{ attribute: 'name', holds: 'one' }, 'be called, be named, go by, call me'],
  [{ attribute: 'wake time', holds: 'one' }, 'wake at, wake up at, get up at'],
  [{ attribute: 'payment method', holds: 'unsure' }, 'pay by, pay with, pay via'],
  [{ attribute: 'billing cycle', holds: 'one' }, 'be billed'],
  [{ attribute: 'team', holds: 'unsure', proper: true }, 'play for'],
  [{ attribute: 'school', holds: 'one' }, 'study at, be enrolled at'],
  [{ attribute: 'car', holds: 'unsure', proper: true }, 'drive'],
  [{ attribute: 'bank', holds: 'unsure' }, 'bank with, bank at'],
  [{ attribute: 'insurance', holds: 'one' }, 'be insured by, be insured with, be insured through'],
  [{ attribute: 'weight', holds: 'one' }, 'weigh'],
  [{ attribute: 'price', holds: 'one' }, 'cost, be priced at'],
  [{ attribute: 'deadline', holds: 'one' }, 'be due, be due on, be due by, be due at, be due in'],
  [
    { attribute: 'owner', holds: 'one' },
    'be owned by, belong to, be assigned to, be handled by, be maintained by, be covered by',
  ],
  [{ attribute: 'lead', holds: 'one' }, 'be led by, be headed by, be run by'],
  [{ attribute: 'manager', holds: 'one' }, 'be managed by'],
  [{ attribute: 'headquarters', holds: 'one' }, 'be headquartered in'],
  [{ attribute: 'value', holds: 'one' }, 'be worth, be valued at'],
  [{ attribute: 'salary', holds: 'one' }, 'earn'],
  [
    { attribute: 'hosting', holds: 'one' },
    'be hosted on, be hosted in, be hosted at, be deployed on, host on, deploy to',
  ],
  [{ attribute: 'allergy', holds: 'many' }, 'be allergic to, have an allergy to, react to'],
  [{ attribute: 'condition', holds: 'many' }, 'be diagnosed with, suffer from, have a history of'],
]);

/** Verbs that start or continue a medication, when their object is one. */
export const TAKES = keyed({
  take: 'take, be on, start, start on, begin, be started on, be put on, prescribe, be prescribed, add, resume, restart, continue, use, be back on, put, go on, commence, initiate',
});

/** "Priya leads the platform team": the object has one such person at a time. */
export const HOLDERS = keyed({
  lead: 'lead, head, head up, run, chair, be in charge of',
  manager: 'manage, supervise',
  owner: 'own, maintain, handle, cover, be responsible for',
  successor: 'take over, take over as, inherit, be made, be appointed, be appointed as, be elected, step in as',
});

/** Verbs, adjectives and nouns of relations that hold several values at once. */
export const LIST_LIKE =
  words(`use speak know play own have support include contain offer sell need want require depend accept
  allow provide call import export expose send read watch follow visit attend teach study learn collect eat drink wear
  cover serve integrate work collaborate volunteer practice mentor review contribute subscribe invest add invite see treat
  mention approve affect block test certify train involve connect link relate translate ask contact
  familiar good bad skilled fluent experienced compatible available afraid scared sensitive intolerant proficient worried
  concerned happy unhappy friends similar member part fan friend colleague coworker teammate hobby allergy skill goal
  interest pet sibling brother sister cousin child kid son daughter neighbor neighbour stakeholder contributor dependency
  requirement feature competitor symptom medication condition issue problem concern risk rule idea reason thing option`);

/** Present-tense verbs whose complement is one thing at a time. */
export const SINGLE_VALUED =
  words(`live run listen start end begin close open expire renew ship launch happen meet default
  point sit stay last take pay earn charge wake arrive leave depart land go retain keep store deploy release bill rent`);

/** Verbs that say little by themselves, and so make a poor name for a slot. */
export const LIGHT = words(`do get make take go come give put say tell think know mean seem feel look sound find try let
  keep become show see hear turn bring hold guess wonder remind hope wish believe`);

/** "Standup starts at ten" and "standup is held at ten" both give its time. */
export const OCCURRING = words('start begin happen run occur schedule book hold plan set meet go leave depart kick');

/** Said of two names in the past tense, these link them for good: "Ana founded Acme". */
export const MAKING = words('write create found invent design build direct compose develop study acquire');

/** Things that happen once to a person or a thing, so a second account corrects the first. */
export const ONCE = words('die bear found graduate originate retire');

/** What someone else says is taken as so, and what they think as uncertain. */
export const REPORTS = keyed({
  fact: 'say, tell me, tell us, confirm, mention, announce, clarify, explain, decide, agree',
  hedge: 'think, believe, claim, suspect, reckon, guess, assume, insist',
});

/** Verbs of telling, whose own clause adds nothing to what is told. */
export const REPORTING = words('say tell mention confirm report note state announce write learn see notice find');

/** Verbs of change that say which attribute changed. */
export const IMPLIED: Record<string, string> = {
  rename: 'name',
  rebrand: 'name',
  promote: 'role',
  demote: 'role',
  reassign: 'owner',
  hand: 'owner',
  relocate: 'location',
};

/** Verbs that tell of a change however the rest of the sentence goes. */
export const TURNS = keyed({
  turn: `switch, change, migrate, replace, swap, move, upgrade, downgrade, update, increase, decrease, reduce, raise, lower,
    extend, shorten, reschedule, postpone, revise, start, stop, quit, become, promote, join, wean, transfer, resolve,
    fix, cancel, remove, drop, give up, take over, rule out, turn off, turn on, go back, come back, go through, lapse,
    expire, overtake, rewrite, discharge, retire, leave for`,
});
