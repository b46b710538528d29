import { keyed, words } from '../text/lexicon.ts';

/** Adverbs and asides. They may stand anywhere in a clause, and are no part of its subject or value. */
export const MARKERS = keyed({
  change: `now, right now, for now, by now, as of now, from now on, from here on, going forward, moving forward,
    these days, nowadays, instead, henceforth, after all, again, officially`,
  correction: 'actually, in fact, i mean, i meant',
  ceased: 'anymore, any more, any longer, for good',
  never: 'no longer',
  also: 'also, too, as well, additionally, in addition, on the side, sometimes, occasionally',
  still: 'still, as always, as usual',
  hedge: `maybe, perhaps, probably, possibly, apparently, supposedly, reportedly, presumably, likely, allegedly, iirc,
    afaik, i think, i guess, i believe, i suppose, or so, or something, not sure, not certain`,
  formerly: 'previously, formerly',
  bygone: 'originally, initially, back then, at the time, in the past, at first, before that, as a kid, as a child',
  temporary: `temporarily, for today, for tomorrow, this time, this once, for the day, today only, tomorrow only,
    this week only, for this week, just this week, for a day, for the weekend`,
  done: 'already, finally, successfully, at last, at long last',
  /** What is said in error, or done only on one machine, is worth a note, and changes nothing. */
  attempted: 'locally, wrongly, incorrectly, falsely, mistakenly, erroneously',
  possible: 'almost, nearly, potentially, eventually, someday',
  sarcasm:
    '/s, yeah right, as if, just kidding, jk, 🙄, said no one ever, when pigs fly, i wish, kidding, in your dreams',
  filler: `really, just, honestly, absolutely, totally, definitely, basically, literally, truly, simply, currently,
    presently, recently, lately, mostly, mainly, primarily, usually, generally, typically, normally, completely,
    entirely, fully, strongly, quite, very, always, even, exclusively, at the moment, at all, a lot, so much,
    very much, much more, a lot more, kinda, please, btw, fyi, lol, haha, tbh, though, by the way, of course, anyway,
    soon, sometime, at some point, asap, yet, ever, thanks, super, actively, specifically, personally,
    only, ultimately, unfortunately, sadly, happily, luckily, suddenly, i am afraid`,
  /** Phrases that begin like a marker and are not one. */
  none: 'instead of, a lot of, as well as, even though, even if, too much, too many',
});

/** Words before a clause that only introduce it. */
export const LEAD_INS = keyed({
  filler: `ok, okay, oh, ah, um, hmm, well, yes, yeah, yep, yup, sure, hey, hi, hello, so, and, but, then, plus, right,
    exactly, cool, great, ugh, wow, yay, alright, you know, note, note that, fun fact, heads up, reminder, important,
    remember, remember that, keep in mind, keep in mind that, for the record, for reference, for context, just so you know,
    good news, bad news, big news, news, quick note, ps, summary, context, fact, info, tip, recap, result, outcome, tldr, takeaway, notes, meeting notes,
    that said, on that note, on a related note, decision, decided,
    confirmed, i know, i realize, i realized, i have realized, i noticed, i have found, i find that, let us,
    especially, funny enough, guess what, believe it or not, just a heads up, to be clear, to clarify, anyways, thank you, can you, could you, would you, will you, can you remember that,
    could you remember that, can you note that`,
  change: 'update, quick update, small update, change of plan, change of plans, new plan',
  correction: `correction, edit, make that, make it, scratch that, never mind,
    sorry, oops, whoops, wait, no wait, my bad, my mistake, typo, i meant, i mean, i misspoke, i was wrong, turns out,
    it turns out, it turns out that, on second thought, on second thoughts, i changed my mind, changed my mind, nope,
    no, got that wrong, i got that wrong, i misheard, strike that, ignore that, ignore what i said`,
  hedge: `i think, i think that, i believe, i believe that, i guess, i suspect, i heard, i heard that, i hear, it seems,
    it seems that, seems like, it seems like, looks like, it looks like, sounds like, pretty sure, i am pretty sure,
    rumor has it, rumour has it, word is, i assume, i am not sure, someone said, not confirmed, unconfirmed,
    oh sure, oh great, yeah sure, i may be wrong, i could be wrong, do not quote me`,
  supposing: `what if, suppose, supposing, imagine, hypothetically, in theory, let us say, say we, pretend, i wish, wish,
    i wonder, wondering, i was wondering, if only, someday, one day, some day, ideally, assuming, it would be nice,
    would be nice, what about, how about, i hope, hopefully, in an ideal world, in a perfect world, for example, for instance, e.g.`,
  /** The rest of the phrase, up to its comma, is not asserted. */
  topic: 'speaking of, talking of, talking about, on the topic of, on the subject of',
});

/** What follows one of these and "that" is uncertain. */
export const HEARSAY = words('rumor rumour rumors rumours gossip speculation chance risk');

/** Words that end one clause when another follows. */
export const JOINERS = words(', ; : - -- — – … . ! + and but so then because although whereas plus since while');

/** Words after which "I" or "we" begins a clause that is asserted too. */
export const ASSERTING = words('that how much me remembered realized realised');

/** A sentence made only of these and of function words is small talk or a progress report. */
export const CHATTER = words(`hi hello hey yo thanks thank thx ty cheers bye goodbye morning afternoon evening night
  good great nice cool awesome amazing perfect excellent fine ok okay k kk alright sure yes yeah yep yup no nope not
  lol haha hmm oh ah wow ugh please sorry welcome np problem worries got get gotcha understood noted ack sounds looks
  seems makes sense lgtm will let know see later soon talk back brb moment sec second minute one hold wait waiting
  still running working checking looking thinking processing loading trying going continuing continue proceed go ahead
  nothing new report update updates change changes news progress status heartbeat ping pong idle done finished
  everything anything something thing things else far yet now today right exactly absolutely totally definitely really
  pretty quite true interesting fascinating helpful insightful impressive funny wild point question idea agree agreed
  well much lot lots help appreciate day weekend way there same usual normal quiet standing take look give keep posted
  actually anyway honestly test testing hope glad happy hear indeed fair enough never mind complete completed task
  worked works hi team all folks guys anyone someone reply response replies quick hassle trouble delay patience pleasure
  systems nominal healthy heartbeat_ok no_reply alerts messages issues errors check checked checks needed action required
  pending moving step steps next stand standby tuned shortly almost ready start starting started begin bear omw afk gtg
  reminds reminder kind sweet neat clear crazy weird super wonderful lovely congrats hang bit just passed tests since last changed`);

/** A question that begins "can you" and goes on with one of these is a request to change memory. */
export const REQUESTS = words(
  'remember note update change set switch move remove delete cancel remind add forget make put take',
);

/** Common words of other languages that use the same alphabet. */
export const FOREIGN =
  words(`el los las es está son una del por para que mi le les est sont une des du dans pour avec nous je et
  der das ist sind und ein eine nicht mit wir ich für auf il è sono della di che não uma em é het een van niet zijn och är`);

/** What follows these is the value that does not hold. */
export const CONTRASTS = keyed({
  old: 'instead of, rather than, in place of, as opposed to, up from, down from, more so than, not',
});

/** A short sentence with one of these reports that there is nothing to remember. */
export const IDLE = keyed({ idle: 'nothing new, nothing to report, nothing to do, no news, no updates, all quiet' });
